//! Reads container images from registries and archives, without unpacking them.
