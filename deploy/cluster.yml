# Puts the races of docker-compose.yml on a Redis Cluster of three primaries and three replicas.
# Add COMPOSE_FILE=docker-compose.yml:deploy/cluster.yml to .env, and see docs/cluster.md.

x-start: &start ./server/launcher/start_redis.sh:/etc/fricelle/start_redis.sh:ro
x-settings: &settings ./deploy/redis-cluster.conf:/etc/fricelle/redis-cluster.conf:ro

x-node: &node
  restart: unless-stopped
  logging:
    driver: local
  image: redis:7.4-alpine
  command:
    - sh
    - /etc/fricelle/start_redis.sh
    - redis-check-aof
    - docker-entrypoint.sh
    - redis-server
    - /etc/fricelle/redis-cluster.conf
  healthcheck:
    test: [CMD-SHELL, redis-cli ping | grep -q PONG]
    interval: 3s
    start_period: 5m

x-on-cluster: &on-cluster
  networks: [default, cluster]
  environment:
    REDIS_URL: redis+cluster://node1:6379,node2:6379,node3:6379

services:
  web: *on-cluster
  worker: *on-cluster
  solver: *on-cluster

  migrate:
    <<: *on-cluster
    # A site that has run without the cluster brings its open races along, the first time.
    entrypoint: [sh, -c, 'fricelle manage copy_redis redis://redis:6379 && exec "$$@"', sh]
    depends_on:
      form-cluster:
        condition: service_completed_successfully

  # It now only holds what is on its way into the cluster, as when a backup is restored.
  redis:
    networks: [default, cluster]

  form-cluster:
    image: redis:7.4-alpine
    networks: [cluster]
    command:
      - sh
      - -ec
      - |
        about() { redis-cli -u redis://node1:6379 cluster info | tr -d '\r'; }
        if about | grep -qx cluster_known_nodes:1; then
          redis-cli --cluster-yes --cluster-replicas 1 --cluster create \
            172.29.6.11:6379 172.29.6.12:6379 172.29.6.13:6379 \
            172.29.6.14:6379 172.29.6.15:6379 172.29.6.16:6379
        fi
        until about | grep -qx cluster_state:ok; do sleep 0.2; done
    depends_on:
      node1: &healthy
        condition: service_healthy
      node2: *healthy
      node3: *healthy
      node4: *healthy
      node5: *healthy
      node6: *healthy

  # Nodes find one another by address, so each keeps its own through a restart.
  node1:
    <<: *node
    volumes: [*start, *settings, "node1:/data"]
    networks: { cluster: { ipv4_address: 172.29.6.11 } }
  node2:
    <<: *node
    volumes: [*start, *settings, "node2:/data"]
    networks: { cluster: { ipv4_address: 172.29.6.12 } }
  node3:
    <<: *node
    volumes: [*start, *settings, "node3:/data"]
    networks: { cluster: { ipv4_address: 172.29.6.13 } }
  node4:
    <<: *node
    volumes: [*start, *settings, "node4:/data"]
    networks: { cluster: { ipv4_address: 172.29.6.14 } }
  node5:
    <<: *node
    volumes: [*start, *settings, "node5:/data"]
    networks: { cluster: { ipv4_address: 172.29.6.15 } }
  node6:
    <<: *node
    volumes: [*start, *settings, "node6:/data"]
    networks: { cluster: { ipv4_address: 172.29.6.16 } }

networks:
  cluster:
    internal: true
    ipam:
      config:
        - subnet: 172.29.6.0/24
          ip_range: 172.29.6.128/25

volumes:
  node1:
  node2:
  node3:
  node4:
  node5:
  node6:
