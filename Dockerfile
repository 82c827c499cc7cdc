FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack

FROM node:22-slim
COPY --from=build /source/threadline-*.tgz /tmp/
RUN npm install --global /tmp/threadline-*.tgz && rm /tmp/threadline-*.tgz && install -d -o node -m 700 /data
USER node
ENV HOST=0.0.0.0 NODE_ENV=production THREADLINE_DATA_DIR=/data
EXPOSE 4680
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:4680/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["threadline"]
CMD ["serve"]
