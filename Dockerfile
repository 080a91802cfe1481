FROM python:3.14-slim-trixie AS build
RUN pip install --no-cache-dir uv==0.11.26
ENV UV_PROJECT_ENVIRONMENT=/opt/kittens UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-default-groups --no-install-project
COPY README.md ./
COPY accounts accounts
COPY games games
COPY kittens_site kittens_site
RUN uv sync --locked --no-default-groups --no-editable

FROM python:3.14-slim-trixie
# For `kittens backup` and `restore`. Its version must be no older than the server's.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group kittens \
    && install --directory --owner kittens --group kittens --mode 700 /data
COPY --from=build /opt/kittens /opt/kittens
ENV PATH=/opt/kittens/bin:$PATH KITTENS_DATA=/data PYTHONUNBUFFERED=1
USER 10001:10001
VOLUME /data
EXPOSE 8000
CMD ["kittens", "serve", "web", "--host", "0.0.0.0"]
