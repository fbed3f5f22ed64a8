//! IP addresses and ranges. The reason why a text is no IPv6 address is less exact than the server's.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::conversions::quoted;
use super::{Context, parses};
use crate::prelude::*;
use crate::value::{Cidr, Opaque};

const NO_CIDR: &str = "network address parse error during conversion from string";

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    match (context.name, arguments) {
        ("ip", [Value::String(text)]) => Ok(Opaque::Ip(ip(text)?).into()),
        ("isIP", [Value::String(text)]) => parses(ip(text)),
        ("ip.isCanonical", [Value::String(text)]) => Ok((ip(text)?.to_string() == **text).into()),
        ("cidr", [Value::String(text)]) => Ok(Opaque::Cidr(cidr(text)?).into()),
        ("isCIDR", [Value::String(text)]) => parses(cidr(text)),
        (name, [first, others @ ..]) => match (first.opaque(), others) {
            (Some(Opaque::Ip(address)), []) => of_address(name, *address),
            (Some(Opaque::Cidr(range)), _) => of_range(name, *range, others),
            _ => Err(no_overload()),
        },
        _ => Err(no_overload()),
    }
}

fn of_address<'a>(name: &str, address: IpAddr) -> Result<Value<'a>> {
    let (is_link_local, is_link_local_multicast, is_broadcast) = match address {
        IpAddr::V4(v4) => (v4.is_link_local(), matches!(v4.octets(), [224, 0, 0, _]), v4.is_broadcast()),
        IpAddr::V6(v6) => (v6.is_unicast_link_local(), (v6.to_bits() >> 112) & 0xff0f == 0xff02, false),
    };
    Ok(Value::Bool(match name {
        "family" => return Ok(Value::Int(if address.is_ipv4() { 4 } else { 6 })),
        "isUnspecified" => address.is_unspecified(),
        "isLoopback" => address.is_loopback(),
        "isLinkLocalUnicast" => is_link_local,
        "isLinkLocalMulticast" => is_link_local_multicast,
        "isGlobalUnicast" => {
            !(address.is_unspecified()
                || address.is_loopback()
                || address.is_multicast()
                || is_link_local
                || is_broadcast)
        }
        _ => return Err(no_overload()),
    }))
}

fn of_range<'a>(name: &str, range: Cidr, others: &[Value]) -> Result<Value<'a>> {
    let holds = |address| masked(address, range.length) == masked(range.address, range.length);
    let covers = |other: Cidr| other.length >= range.length && holds(other.address);
    Ok(match (name, others, others.first().and_then(Value::opaque)) {
        ("ip", [], _) => Opaque::Ip(range.address).into(),
        ("prefixLength", [], _) => Value::Int(range.length.into()),
        ("masked", [], _) => Opaque::Cidr(Cidr { address: masked(range.address, range.length), ..range }).into(),
        ("containsIP", [Value::String(text)], _) => holds(ip(text).map_err(|_| no_overload())?).into(),
        ("containsIP", [_], Some(Opaque::Ip(address))) => holds(*address).into(),
        ("containsCIDR", [Value::String(text)], _) => covers(cidr(text)?).into(),
        ("containsCIDR", [_], Some(Opaque::Cidr(other))) => covers(*other).into(),
        _ => return Err(no_overload()),
    })
}

fn masked(address: IpAddr, length: u32) -> IpAddr {
    match address {
        IpAddr::V4(v4) => Ipv4Addr::from_bits(v4.to_bits() & !u32::MAX.checked_shr(length).unwrap_or(0)).into(),
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() & !u128::MAX.checked_shr(length).unwrap_or(0)).into(),
    }
}

fn ip(text: &str) -> Result<IpAddr> {
    if text.split_once('%').is_some_and(|(address, zone)| !zone.is_empty() && address.parse::<Ipv6Addr>().is_ok()) {
        return Err(failed(format!("IP address {} with zone value is not allowed", quoted(text))));
    }
    let refused = |why| failed(format!("IP Address {} parse error during conversion from string: {why}", quoted(text)));
    unmapped(address(text).map_err(refused)?, text).map_err(failed)
}

fn cidr(text: &str) -> Result<Cidr> {
    let refused = |why: &str| failed(format!("{NO_CIDR}: {NO_CIDR}: netip.ParsePrefix({}): {why}", quoted(text)));
    let (start, bits) = text.rsplit_once('/').ok_or_else(|| refused("no '/'"))?;
    let address = address(start).map_err(|why| refused(&why))?;
    let length = bits.parse::<u32>().ok().filter(|length| length.to_string() == bits);
    let length = length.ok_or_else(|| refused(&format!("bad bits after slash: {}", quoted(bits))))?;
    if length > if address.is_ipv4() { 32 } else { 128 } {
        return Err(refused("prefix length out of range"));
    }
    Ok(Cidr { address: unmapped(address, text).map_err(|why| failed(format!("{NO_CIDR}: {why}")))?, length })
}

fn unmapped(address: IpAddr, text: &str) -> Result<IpAddr, String> {
    if address.to_canonical() == address {
        return Ok(address);
    }
    Err(format!("IPv4-mapped IPv6 address {} is not allowed", quoted(text)))
}

fn address(text: &str) -> Result<IpAddr, String> {
    text.parse().map_err(|_| {
        let is_v4 = text.chars().find(|c| ".:%".contains(*c)) == Some('.');
        format!("ParseAddr({}): {}", quoted(text), if is_v4 { fault_in_v4(text) } else { "unable to parse IP".into() })
    })
}

/// The first fault in a text that is no IPv4 address.
fn fault_in_v4(text: &str) -> String {
    let (mut field, mut digits, mut dots) = (0, 0, 0);
    for (at, c) in text.char_indices() {
        let rest = || quoted(text.get(at..).unwrap_or_default());
        match c.to_digit(10) {
            Some(_) if digits == 1 && field == 0 => return "IPv4 field has octet with leading zero".into(),
            Some(digit) if field * 10 + digit > 255 => return "IPv4 field has value >255".into(),
            Some(digit) => (field, digits) = (field * 10 + digit, digits + 1),
            None if c != '.' => return format!("unexpected character (at {})", rest()),
            None if digits == 0 || at + 1 == text.len() => {
                return format!("IPv4 field must have at least one digit (at {})", rest());
            }
            None if dots == 3 => return "IPv4 address too long".into(),
            None => (field, digits, dots) = (0, 0, dots + 1),
        }
    }
    "IPv4 address too short".into()
}
