//! IP addresses, read as Kubernetes reads them.

use core::net::IpAddr;

use crate::base::prelude::*;

/// Parses an IP address. Leading zeros are decimal, and an IPv4-mapped address is IPv4.
pub(crate) fn parse(text: &str) -> Option<IpAddr> {
    let padded = || {
        let octet = |part: &str| if part.starts_with('+') { None } else { part.parse::<u8>().ok() };
        let octets: Vec<u8> = text.split('.').map(octet).collect::<Option<_>>()?;
        <[u8; 4]>::try_from(octets).ok().map(IpAddr::from)
    };
    text.parse().ok().or_else(padded).map(|ip: IpAddr| ip.to_canonical())
}
