# Upcard behind Caddy, which sees to HTTPS. Set DOMAIN, and perhaps SUBPATH: see docs/hosting.md.
# The volumes are named after this, and so are found whatever the checkout's folder is called.
name: upcard

services:
  upcard:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 25s
    environment:
      UPCARD_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in .env}${SUBPATH:-}
      # Its port is not published, so requests come only through Caddy.
      UPCARD_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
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

networks:
  default:
    # Without it Docker relays IPv6 visitors itself, and they all share one address and rate limit.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd75:7063:6172::/64

volumes:
  data:
  certificates:
