FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --system --uid 10001 kingsmark \
    && install --directory --owner kingsmark --mode 700 /data

USER kingsmark
WORKDIR /data
VOLUME /data
ENTRYPOINT ["kingsmark"]
