# From the checkout's root:
#   docker build -f docker/Dockerfile -t stillme .
#   docker build -f docker/Dockerfile -t stillme-gpu --target gpu-worker .

FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN docker/assemble.sh /app

FROM build AS gpu-build
WORKDIR /app
# Its install script downloads libtensorflow.
RUN npm install --omit=dev --ignore-scripts --workspace cli @tensorflow/tfjs-node-gpu@4.22.0 \
    && npm explore @tensorflow/tfjs-node-gpu -- npm run install

# That libtensorflow is built for CUDA 11 and cuDNN 8.
FROM nvidia/cuda:11.8.0-cudnn8-runtime-ubuntu22.04 AS gpu-worker
COPY --from=gpu-build /usr/local/bin/node /usr/local/bin/node
COPY --from=gpu-build /app /app
ENV NODE_ENV=production STILLME_HOST=0.0.0.0 STILLME_MONITOR_PORT=9464 STILLME_BACKEND=cuda \
    PATH=/app/node_modules/.bin:$PATH
USER 1000:1000
EXPOSE 9464
ENTRYPOINT ["stillme"]
CMD ["worker"]

FROM build AS cpu-build
RUN rm -r /app/node_modules/webgpu

FROM node:22-bookworm-slim AS server
COPY --from=cpu-build /app /app
RUN install -d -o 1000 -g 1000 -m 700 /data
ENV NODE_ENV=production STILLME_HOST=0.0.0.0 STILLME_MONITOR_PORT=9464 STILLME_DATA=/data \
    PATH=/app/node_modules/.bin:$PATH
USER 1000:1000
VOLUME /data
EXPOSE 4000 9464
HEALTHCHECK --start-period=60s \
    CMD ["node", "-e", "fetch('http://127.0.0.1:9464/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["stillme"]
CMD ["serve", "--migrate"]
