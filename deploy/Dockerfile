FROM python:3.12-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE NOTICE ./
COPY dice_core dice_core
COPY bot bot
RUN python -m venv --without-pip /opt/overkill \
 && python -m pip --python /opt/overkill/bin/python install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.12-slim-bookworm
RUN useradd --uid 10001 --no-create-home overkill && install -d -o overkill -m 700 /data
COPY --from=build /opt/overkill /opt/overkill
ENV PATH=/opt/overkill/bin:$PATH OVERKILL_DATA_DIR=/data MPLCONFIGDIR=/data/matplotlib
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["overkill", "health"]
ENTRYPOINT ["overkill"]
CMD ["serve"]
