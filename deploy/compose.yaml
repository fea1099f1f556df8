# Serves on this computer's port 8000, for a proxy in front: see docs/hosting.md.
services:
  site:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    environment:
      SCOREKEEPER_PUBLIC_URL: ${SCOREKEEPER_PUBLIC_URL:?Set it like https://scores.example.org}
      # Only this computer can reach the port, so whoever connects is the proxy.
      SCOREKEEPER_PROXIES: "*"
    volumes: ["data:/data"]

volumes:
  data:
