services:
  kingsmark:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Copy .env.example to .env, and paste the token into it}
      KINGSMARK_BACKUPS: /data/backups # Or "off".
      KINGSMARK_BACKUPS_KEPT: ${KINGSMARK_BACKUPS_KEPT:-7}
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 15s # Commands under way are given 10.
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
    name: kingsmark-data # Or Docker would name it for this folder, and a move would lose it.
