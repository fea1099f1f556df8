# A public site, with its certificate. Settings go in a file .env beside this one: see docs/hosting.md.
# The data is found by the names of this folder and of the volume `data`, so keep both.
services:
  site:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    environment:
      SCOREKEEPER_PUBLIC_URL: ${SCOREKEEPER_PUBLIC_URL:?Set it like https://scores.example.org}
      # The site publishes no port, so whoever connects is Caddy.
      SCOREKEEPER_PROXIES: ${SCOREKEEPER_PROXIES:-*}
      # Any other folder would be lost with the container.
      SCOREKEEPER_DATA_DIR: /data
      # A name with no value is passed on if it is set.
      DATABASE_URL:
      SCOREKEEPER_DEBUG:
      SCOREKEEPER_HOSTS:
      SCOREKEEPER_MAIL_FROM:
      SCOREKEEPER_MAIL_URL:
      SCOREKEEPER_SECRET_KEY:
      SCOREKEEPER_SIGN_UP:
      SCOREKEEPER_STREAMS_AN_ADDRESS:
      SCOREKEEPER_WRITES_A_MINUTE:
    volumes: ["data:/data"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [site]
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      SCOREKEEPER_PUBLIC_URL:
    # Caddy would take a slash at the end of the address to mean the home page alone.
    command: ["sh", "-c", "ADDRESS=$${SCOREKEEPER_PUBLIC_URL%/} exec caddy run --config /etc/caddy/Caddyfile"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

volumes:
  data:
  certificates:
