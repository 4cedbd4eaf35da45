# docs/deploying.md says how to make the .env file beside this one.
name: stillme

x-stillme: &stillme
  image: stillme
  environment:
    DATABASE_URL: postgres://stillme:${DATABASE_PASSWORD:?set it in docker/.env}@postgres/stillme
    STILLME_MASTER_KEY: ${STILLME_MASTER_KEY:?set it in docker/.env}
    # Compose hands a container no variable of .env that is not named here. Empty means the default.
    STILLME_LOG_LEVEL: ${STILLME_LOG_LEVEL:-}
    STILLME_TOKEN_RATE_LIMIT: ${STILLME_TOKEN_RATE_LIMIT:-}
    STILLME_KEY_RATE_LIMIT: ${STILLME_KEY_RATE_LIMIT:-}
    STILLME_WEBHOOK_NETWORKS: ${STILLME_WEBHOOK_NETWORKS:-}
    STILLME_HISTORY_DAYS: ${STILLME_HISTORY_DAYS:-}
    STILLME_INACTIVE_USER_DAYS: ${STILLME_INACTIVE_USER_DAYS:-}
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-worker: &worker
  <<: *stillme
  # The API builds the image and migrates the database.
  pull_policy: never
  command: [worker]
  depends_on:
    api:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
      DATABASE_PASSWORD: ${DATABASE_PASSWORD:?set it in docker/.env}
    volumes:
      - database:/var/lib/postgresql/data
      - ./create-database.sql:/docker-entrypoint-initdb.d/create-database.sql:ro
    healthcheck:
      # Over TCP, since the server that runs the first script listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 2s
      retries: 30
    restart: unless-stopped

  api:
    <<: *stillme
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [serve, --migrate, --no-worker, --public-port, "4001"]
    # On loopback, for a proxy that speaks TLS. Phones need only 4001.
    ports: ["127.0.0.1:4000:4000", "127.0.0.1:4001:4001"]
    depends_on:
      postgres:
        condition: service_healthy

  worker:
    <<: *worker

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    image: stillme-gpu
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: gpu-worker
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

volumes:
  database:
