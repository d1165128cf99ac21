import pytest
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from games.store import keys
from games.store.connections import Script


def test_the_shards_lie_evenly_over_a_clusters_slots():
    width = REDIS_CLUSTER_HASH_SLOTS // len(keys.SHARDS)
    slots = [key_slot(keys.endings(shard).encode()) for shard in keys.SHARDS]
    assert [slot // width for slot in slots] == [*range(len(keys.SHARDS))]


def test_a_script_may_not_mix_shards_even_on_a_single_redis():
    with pytest.raises(ValueError, match="must share a hash tag"):
        Script("return 1")([keys.endings(shard) for shard in keys.SHARDS[:2]])
