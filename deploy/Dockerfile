# From the project's root: docker build --file deploy/Dockerfile --tag minemates .
FROM python:3.11-slim

COPY pyproject.toml README.md constraints.txt /opt/source/
COPY shared /opt/source/shared
COPY server /opt/source/server
COPY client /opt/source/client
RUN python3 -m venv /opt/minemates \
    && /opt/minemates/bin/pip install --quiet --no-cache-dir --constraint /opt/source/constraints.txt "/opt/source[redis]" \
    && rm -r /opt/source
RUN install -d -m 700 -o 10001 -g 10001 /var/lib/minemates

USER 10001:10001
ENV MINEMATES_DATA=/var/lib/minemates MINEMATES_PORT=27464 MINEMATES_DISCOVERY=off
VOLUME /var/lib/minemates
EXPOSE 27464
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
    CMD ["/opt/minemates/bin/python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['MINEMATES_PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["/opt/minemates/bin/minemates-server"]
