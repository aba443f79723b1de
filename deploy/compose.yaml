# One server on port 27464: docker compose --file deploy/compose.yaml up --detach --build
name: minemates
services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      - "27464:27464"
    environment:
      MINEMATES_PASSWORD: ${MINEMATES_PASSWORD:-}
      # The link that friends open. The container knows neither the machine's name nor its address.
      MINEMATES_PUBLIC_URL: ${MINEMATES_PUBLIC_URL:-}
    volumes:
      - games:/var/lib/minemates
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 2g
    pids_limit: 128
volumes:
  games:
