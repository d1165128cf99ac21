FROM python:3.13-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home fricelle \
    && install --directory --owner fricelle --mode 700 /data /cache

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1

# Dependencies first, so that a change to the code does not install them again.
COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-deps /src

# A container's own address means nothing outside it, so invitations must not carry it.
ENV FRICELLE_DATA=/data FRICELLE_HOST=0.0.0.0 FRICELLE_FIND_ADDRESS=off
ENV NUMBA_CACHE_DIR=/cache
USER fricelle

# Every container then has the same static files, and starts without making them.
RUN SECRET_KEY=unused DATABASE_URL=sqlite:////tmp/build.sqlite3 fricelle manage prepare \
    && rm /tmp/build.sqlite3*

EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s CMD ["fricelle", "health"]

CMD ["fricelle", "serve"]
