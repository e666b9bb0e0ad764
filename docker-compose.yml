# Settings come from a .env file beside this one: see docs/hosting.md.
x-app: &app
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    db:
      condition: service_healthy
  environment:
    DATABASE_URL: postgres://sitch:${POSTGRES_PASSWORD:-sitch}@db:5432/sitch
    SITCH_PUBLIC_URL: ${SITCH_PUBLIC_URL:-}
    SITCH_LAN_URL: ${SITCH_LAN_URL:-}
    SITCH_HOST_PASSWORD: ${SITCH_HOST_PASSWORD:-}
  volumes:
    - data:/data
  healthcheck:
    test:
      - CMD
      - python
      - -c
      # Not through any HTTP proxy that Docker has put in the environment.
      - import urllib.request as r; r.build_opener(r.ProxyHandler({})).open("http://127.0.0.1:8000/healthz")
    interval: 10s
    timeout: 5s
    start_period: 60s

services:
  app:
    <<: *app
    ports:
      - "${SITCH_PUBLISH:-127.0.0.1:8000}:8000"

  # These two start only with COMPOSE_PROFILES=caddy, so a proxy of your own keeps ports 80 and 443.
  app2:
    <<: *app
    profiles: [caddy]

  caddy:
    image: caddy:2
    profiles: [caddy]
    restart: unless-stopped
    depends_on: [app, app2]
    working_dir: /etc/caddy
    command:
      - sh
      - -c
      # Caddy would take a closing slash for the only path to serve.
      - >-
        : "$${SITCH_PUBLIC_URL:?put your host name in .env}";
        SITCH_SITE="$${SITCH_PUBLIC_URL%/}" exec caddy run --config Caddyfile
    environment:
      SITCH_PUBLIC_URL: ${SITCH_PUBLIC_URL:-}
      NO_PROXY: app,app2
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

  db:
    # No port is published: only the app can reach it.
    image: postgres:18
    restart: unless-stopped
    # The details of an error quote the row, which may hold a seat's link.
    command: ["postgres", "-c", "log_error_verbosity=terse"]
    environment:
      POSTGRES_USER: sitch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-sitch}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, which the image's first-run setup does not yet listen on.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=sitch"]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  data:
  postgres:
  caddy:
