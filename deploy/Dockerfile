# From the repository's root: docker build -f deploy/Dockerfile -t localhost/podfate:0.1.0 .
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --bin podfate

FROM gcr.io/distroless/cc-debian12
COPY --from=build /src/target/release/podfate /usr/local/bin/podfate
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/podfate"]
