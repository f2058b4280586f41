# docs/term.md shows how to run this image.
ARG BASE=python:3.11-slim

FROM $BASE AS build
COPY . /source
WORKDIR /source
RUN python3 -m venv /opt/studyguide \
    && /opt/studyguide/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM $BASE
COPY --from=build /opt/studyguide /opt/studyguide
# 1000 is a Linux host's first user, who then owns the files that the editor saves.
RUN useradd --uid 1000 --create-home studyguide \
    && install --directory --owner studyguide --group studyguide /data
ENV PATH=/opt/studyguide/bin:$PATH \
    PORT=8000 \
    STUDYGUIDE_HOST=0.0.0.0 \
    STUDYGUIDE_DATA=/data \
    XDG_CACHE_HOME=/data/.cache
USER 1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The first start renders every lecture before it answers.
HEALTHCHECK --start-period=5m --timeout=10s CMD ["python3", "-c", \
    "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz')"]
CMD ["sh", "-c", "exec studyguide serve --port \"$PORT\""]
