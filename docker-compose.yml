# Settings come from .env: start from .env.example, and see docs/hosting.md.

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-kittens: &kittens
  <<: *service
  build: .
  init: true
  read_only: true
  cap_drop: [ALL]
  tmpfs: [/tmp]
  # Holds the keys, which the first start makes.
  volumes: ["data:/data"]
  env_file: .env
  environment:
    KITTENS_URL: ${KITTENS_URL:?Set it in .env to the public address}
    EMAIL_URL: ${EMAIL_URL:?Set it in .env to the mail server}
    EMAIL_FROM: ${EMAIL_FROM:?Set it in .env to the sender of mail}
    # Apart from the URL, so that any character may be in it.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env to a long random secret}
    DATABASE_URL: postgres://kittens@postgres/kittens
    REDIS_URL: redis://valkey:6379/0
    KITTENS_PROXIES: ${KITTENS_PROXIES:-1}
    KITTENS_LOG_FORMAT: ${KITTENS_LOG_FORMAT:-json}
  depends_on:
    migrate:
      condition: service_completed_successfully
    valkey:
      condition: service_healthy

x-patience: &patience
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 30s

services:
  postgres:
    <<: *service
    image: postgres:17-trixie
    # A failed statement's values and rows could show hands in the log.
    command:
      - postgres
      - --max_connections=300
      - --jit=off
      - --log_error_verbosity=terse
      - --log_min_error_statement=panic
    environment:
      POSTGRES_USER: kittens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env to a long random secret}
      POSTGRES_INITDB_ARGS: --locale=C.UTF-8
    shm_size: 256m
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *patience
      # Over TCP, which stays closed while a new database is being set up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kittens]
      interval: 3s

  valkey:
    <<: *service
    image: valkey/valkey:8
    # It holds only hints that work is due, so nothing is saved.
    command: [valkey-server, --save, "", --appendonly, "no"]
    healthcheck:
      <<: *patience
      test: [CMD, valkey-cli, ping]
      interval: 3s

  migrate:
    <<: *kittens
    command: [kittens, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *kittens
    command: [kittens, serve, web, --host, 0.0.0.0, --port, "8000", --workers, "${WEB_WORKERS:-2}"]
    # For a proxy or Prometheus on this machine.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      <<: *patience
      test: [CMD, kittens, health, web, database, --host, web, --port, "8000"]

  play:
    <<: *kittens
    command: [kittens, serve, play]
    healthcheck: &play-health
      <<: *patience
      test: [CMD, kittens, health, play, --host, web, --port, "8000"]

  slow:
    <<: *kittens
    command: [kittens, serve, slow]
    healthcheck:
      <<: *patience
      test: [CMD, kittens, health, slow, --host, web, --port, "8000"]

  beat:
    <<: *kittens
    command: [kittens, serve, beat]
    # A queue is healthy only while beat's tasks get through it.
    healthcheck: *play-health

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2.10
    command: [caddy, reverse-proxy, --from, "${KITTENS_URL}", --to, "web:8000"]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["caddy:/data"]
    depends_on:
      web:
        condition: service_healthy
    healthcheck:
      <<: *patience
      test: [CMD, nc, -z, 127.0.0.1, "443"]

volumes:
  data:
  postgres:
  caddy:
