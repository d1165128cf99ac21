# Fricelle for the open internet: `deploy/make-secrets`, once, and then `docker compose up`.
# docs/deploying.md has the rest. The tests in tests/faults run these commands and variables.
name: fricelle

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Unlike the default, it rotates.

x-fricelle: &fricelle
  <<: *service
  build:
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  healthcheck:
    disable: true
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy
  environment: &environment
    SECRET_KEY: ${SECRET_KEY:?run deploy/make-secrets, which writes it to .env}
    SECRET_KEY_FALLBACKS: ${SECRET_KEY_FALLBACKS:-}
    DATABASE_URL: postgres://fricelle@postgres:5432/fricelle
    # Not in the URL, where a `%` would begin an escape.
    PGPASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-secrets, which writes it to .env}
    REDIS_URL: redis://redis:6379
    FRICELLE_PUBLIC_URL: ${FRICELLE_PUBLIC_URL:-}
    # Whichever network Docker picks. Only nginx has a published port.
    FRICELLE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    FRICELLE_HSTS_PRELOAD: ${FRICELLE_HSTS_PRELOAD:-off}
    FRICELLE_METRICS_TOKEN: ${FRICELLE_METRICS_TOKEN:-}
    FRICELLE_LOG_FORMAT: json
    FRICELLE_LOG_LEVEL: ${FRICELLE_LOG_LEVEL:-WARNING}
    FRICELLE_POOL_DEALS: ${FRICELLE_POOL_DEALS:-4}
    FRICELLE_DAY_ZONE: ${FRICELLE_DAY_ZONE:-UTC}
    FRICELLE_CHAT_HOSTS: ${FRICELLE_CHAT_HOSTS:-}
    FRICELLE_SITE_PASSWORD: ${FRICELLE_SITE_PASSWORD:-}
    FRICELLE_MAIL_FROM: ${FRICELLE_MAIL_FROM:-fricelle@localhost}
    EMAIL_URL: ${EMAIL_URL:-}

services:
  nginx:
    <<: *service
    image: nginx:1.30-alpine
    command: [sh, /etc/fricelle/start]
    environment:
      FRICELLE_PUBLIC_URL: ${FRICELLE_PUBLIC_URL:-}
      FRONT_PROXIES: ${FRICELLE_FRONT_PROXIES:-}
      HTTP_LISTEN: "8080"
      HTTPS_LISTEN: "8443"
      RESOLVER: 127.0.0.11 # Docker's, where `web` has one address for each container.
      WEB: web:8000
      TLS_DIR: /tls
      RUN_DIR: /run/fricelle
    ports:
      - "${FRICELLE_HOST:-127.0.0.1}:${FRICELLE_PORT:-8000}:8080"
      - "${FRICELLE_HOST:-127.0.0.1}:${FRICELLE_TLS_PORT:-8443}:8443"
    volumes:
      - ./deploy/nginx:/etc/fricelle:ro
      - ./tls:/tls:ro
    tmpfs: [/run/fricelle]
    ulimits:
      nofile: 65536
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
    depends_on:
      web:
        condition: service_healthy

  web:
    <<: *fricelle
    command: [fricelle, web]
    deploy:
      replicas: ${FRICELLE_WEB_PROCESSES:-2}
    healthcheck:
      test: [CMD, fricelle, health]

  worker:
    <<: *fricelle
    # Each container has a /dev/shm of its own.
    command: [fricelle, manage, worker, --heartbeat, /dev/shm/heartbeat]
    healthcheck: &heartbeat
      test: [CMD, fricelle, health, --heartbeat, /dev/shm/heartbeat]

  solver:
    <<: *fricelle
    command: [fricelle, manage, solver, --heartbeat, /dev/shm/heartbeat]
    healthcheck:
      <<: *heartbeat
      start_period: 5m # The first start compiles it.
    volumes:
      - solver-cache:/cache

  migrate:
    <<: *fricelle
    restart: "no"
    command:
      - sh
      - -c
      - |
        if [ -e /former/fricelle.sqlite3 ] && [ "$$START_AFRESH" != on ]; then
          echo "The volume fricelle_data holds a site, whose games this one would not have." \
            "Run it with 'docker compose -f deploy/single.yml up', or move it in:" \
            "see docs/deploying.md." >&2
          exit 1
        fi
        exec fricelle manage prepare
    environment:
      <<: *environment
      START_AFRESH: ${FRICELLE_START_AFRESH:-off}
    volumes:
      - data:/former:ro
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  redis:
    <<: *service
    image: redis:7.4-alpine
    command:
      - sh
      - /etc/fricelle/start_redis.sh
      - redis-check-aof
      - docker-entrypoint.sh # The image's own, which gives up root.
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always # With anything less, Redis answers before it has written.
      # Redis would also cut the file at a damaged length in its middle. The script does not.
      - --aof-load-truncated
      - "no"
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
      # Or a backup would end in a marker that Redis cannot load.
      - --repl-diskless-sync
      - "no"
    volumes:
      - redis:/data
      - ./server/launcher/start_redis.sh:/etc/fricelle/start_redis.sh:ro
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 3s
      start_period: 5m

  postgres:
    <<: *service
    image: postgres:15-bookworm
    command: [postgres, -c, "max_connections=${FRICELLE_POSTGRES_CONNECTIONS:-100}"]
    environment:
      POSTGRES_USER: fricelle
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-secrets, which writes it to .env}
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server that runs during the first set-up does not answer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=fricelle]
      interval: 3s
      start_period: 5m

volumes:
  postgres:
  redis:
  solver-cache:
  data: # That of deploy/single.yml.
