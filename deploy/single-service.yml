# The container of single.yml, which includes this file. Paths start from the top of the clone.
services:
  fricelle:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    ports:
      - "${FRICELLE_HOST:-127.0.0.1}:${FRICELLE_PORT:-8000}:8000"
    # SECRET_KEY is left out. In .env it is docker-compose.yml's, and this site keeps its own.
    environment:
      EMAIL_URL: ${EMAIL_URL:-}
      FRICELLE_CHAT_HOSTS: ${FRICELLE_CHAT_HOSTS:-}
      FRICELLE_SITE_PASSWORD: ${FRICELLE_SITE_PASSWORD:-}
      FRICELLE_DAY_ZONE: ${FRICELLE_DAY_ZONE:-}
      FRICELLE_HSTS_PRELOAD: ${FRICELLE_HSTS_PRELOAD:-}
      FRICELLE_LOG_FORMAT: ${FRICELLE_LOG_FORMAT:-}
      FRICELLE_LOG_LEVEL: ${FRICELLE_LOG_LEVEL:-}
      FRICELLE_MAIL_FROM: ${FRICELLE_MAIL_FROM:-}
      FRICELLE_METRICS_TOKEN: ${FRICELLE_METRICS_TOKEN:-}
      FRICELLE_POOL_DEALS: ${FRICELLE_POOL_DEALS:-}
      FRICELLE_PUBLIC_URL: ${FRICELLE_PUBLIC_URL:-}
      FRICELLE_SOLVER: ${FRICELLE_SOLVER:-}
      FRICELLE_TRUSTED_PROXIES: ${FRICELLE_TRUSTED_PROXIES:-}
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
