from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from games.store import keys


def test_the_shards_lie_evenly_over_a_clusters_slots():
    width = REDIS_CLUSTER_HASH_SLOTS // len(keys.SHARDS)
    slots = [key_slot(keys.endings(shard).encode()) for shard in keys.SHARDS]
    assert [slot // width for slot in slots] == [*range(len(keys.SHARDS))]
