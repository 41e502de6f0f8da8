FROM python:3.13-slim

ENV PATH=/opt/upcard/bin:$PATH
ENV UV_PROJECT_ENVIRONMENT=/opt/upcard
ENV NUMBA_CACHE_DIR=/var/cache/upcard
ENV UPCARD_DATABASE=sqlite:////var/lib/upcard/upcard.db
ENV UPCARD_HOST=0.0.0.0

WORKDIR /usr/src/upcard
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --quiet --no-cache-dir uv
COPY pyproject.toml uv.lock README.md ./
COPY src src
RUN /opt/uv/bin/uv sync --quiet --frozen --no-cache --no-dev --no-editable --extra postgres --extra redis

RUN useradd --system --no-create-home upcard && install -d -o upcard -m 700 /var/lib/upcard /var/cache/upcard
USER upcard
RUN upcard prepare

VOLUME /var/lib/upcard
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["upcard", "serve"]
