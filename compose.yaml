# Upcard behind Caddy, which sees to HTTPS. Set DOMAIN, and perhaps SUBPATH: see docs/hosting.md.
services:
  upcard:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 25s
    environment:
      UPCARD_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in .env}${SUBPATH:-}
      # Its port is not published, so requests come only through Caddy.
      UPCARD_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/var/lib/upcard

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN}
      SUBPATH: ${SUBPATH:-}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
