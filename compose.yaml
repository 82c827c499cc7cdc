# Put the three secrets in .env. `openssl rand -hex 32` makes one.
services:
  threadline:
    build: .
    restart: unless-stopped
    stop_grace_period: 20s
    ports: ["127.0.0.1:4680:4680"]
    environment:
      DATABASE_URL: postgres://threadline:${POSTGRES_PASSWORD:?}@postgres/threadline
      THREADLINE_SECRET: ${THREADLINE_SECRET:?}
      THREADLINE_ENCRYPTION_KEY: ${THREADLINE_ENCRYPTION_KEY:?}
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: threadline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username threadline
      interval: 2s
      retries: 30

volumes:
  postgres:
