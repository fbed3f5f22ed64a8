//! URLs, as Go reads them. A parser that follows the browsers' standard would change hosts and paths.

use alloc::collections::BTreeMap;

use super::conversions::quoted;
use super::{Context, parses};
use crate::prelude::*;
use crate::value::{Map, Opaque, Url};

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let url = match (context.name, arguments) {
        ("isURL", [Value::String(text)]) => return parses(request_uri(text)),
        ("url", [Value::String(text)]) => return parse(text, context.budget),
        (_, [url]) => url.opaque(),
        _ => None,
    };
    let Some(Opaque::Url(url)) = url else { return Err(no_overload()) };
    let (name, port) = url.host.rsplit_once(':').filter(|(_, port)| is_port(port)).unwrap_or((&url.host, ""));
    let part = match context.name {
        "getScheme" => &url.scheme,
        "getHost" => &url.host,
        "getHostname" => name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name),
        "getPort" => port,
        "getEscapedPath" => &url.path,
        "getQuery" => return query(&url.query, context.budget),
        _ => return Err(no_overload()),
    };
    Ok(String::from(part).into())
}

fn parse<'a>(text: &str, budget: &Budget) -> Result<Value<'a>> {
    // Escaping can make the path three times as long.
    budget.bytes(text.len().saturating_mul(2))?;
    let refused = |error| match error {
        Error::Failed(why) => failed(format!("URL parse error during conversion from string: {why}")),
        doubt => doubt,
    };
    request_uri(text).map_err(refused)?;
    let (start, fragment) = text.split_once('#').unwrap_or((text, ""));
    let mut url = read(start, false).map_err(refused)?;
    unescaped(fragment).map_err(|why| refused(parse_error(text, &why)))?;
    url.rest.extend(["#", fragment]);
    Ok(Opaque::Url(url).into())
}

/// Reads an absolute URL or an absolute path.
pub(super) fn request_uri(text: &str) -> Result<Url> {
    read(text, true)
}

fn parse_error(text: &str, why: &str) -> Error {
    failed(format!("parse {}: {why}", quoted(text)))
}

fn read(text: &str, is_request: bool) -> Result<Url> {
    let refused = |why: &str| parse_error(text, why);
    match text {
        "" => return Err(refused("empty url")),
        "*" => return Ok(Url { path: text.into(), ..Url::default() }),
        _ if text.contains(|c: char| c.is_ascii_control()) => {
            return Err(refused("net/url: invalid control character in URL"));
        }
        _ if text.starts_with(':') => return Err(refused("missing protocol scheme")),
        _ => {}
    }
    let is_scheme = |word: &str| word.starts_with(|c: char| c.is_ascii_alphabetic()) && has_only(word, "+-.");
    let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
    let (mut path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let mut url = Url { scheme: scheme.to_ascii_lowercase(), query: query.into(), ..Url::default() };
    if !path.starts_with('/') {
        return if scheme.is_empty() {
            Err(refused("invalid URI for request"))
        } else {
            Ok(Url { rest: path.into(), ..url })
        };
    }
    if let Some(rest) =
        path.strip_prefix("//").filter(|rest| !scheme.is_empty() || !(is_request || rest.starts_with('/')))
    {
        let authority;
        (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        if host.contains('%') {
            return Err(unknown("a URL with an escape in its host"));
        }
        check_host(host).map_err(|why| refused(&why))?;
        if !has_only(user, "-._:~!$&'()*+,;=%@") {
            return Err(refused("net/url: invalid userinfo"));
        }
        unescaped(user).map_err(|why| refused(&why))?;
        (url.host, url.rest) = (host.into(), user.into());
    }
    let plain = unescaped(path).map_err(|why| refused(&why))?;
    url.path = if has_only(path, "-_.~$&+,/:;=@!'()*[]%") { path.into() } else { escaped_path(&plain) };
    Ok(url)
}

/// Whether text has only ASCII letters, digits and `others`.
fn has_only(text: &str, others: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
}

fn is_port(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn check_host(host: &str) -> Result<(), String> {
    let port = match host.strip_prefix('[') {
        Some(rest) => rest.rsplit_once(']').ok_or("missing ']' in host")?.1,
        None => host.rfind(':').and_then(|at| host.get(at..)).unwrap_or_default(),
    };
    if !port.is_empty() && !port.strip_prefix(':').is_some_and(is_port) {
        return Err(format!("invalid port {} after host", quoted(port)));
    }
    match host.chars().find(|c| c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_.~!$&'()*+,;=:[]<>\"".contains(*c)) {
        Some(c) => Err(format!("invalid character {} in host name", quoted(&c.to_string()))),
        None => Ok(()),
    }
}

fn unescaped(text: &str) -> Result<Vec<u8>, String> {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let escape = part.split_at_checked(2).filter(|(hex, _)| !hex.starts_with('+'));
        let Some((Ok(byte), rest)) = escape.map(|(hex, rest)| (u8::from_str_radix(hex, 16), rest)) else {
            return Err(format!(
                "invalid URL escape {}",
                quoted(&"%".chars().chain(part.chars().take(2)).collect::<String>())
            ));
        };
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    Ok(bytes)
}

fn escaped_path(path: &[u8]) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~$&+,/:;=@".contains(&byte);
    path.iter().map(|&byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

/// The values of each key. A malformed pair is left out.
fn query<'a>(text: &str, budget: &Budget) -> Result<Value<'a>> {
    let plain = |part: &str| Some(String::from_utf8_lossy(&unescaped(&part.replace('+', " ")).ok()?).into_owned());
    let mut values = BTreeMap::<String, Vec<Value>>::new();
    for pair in text.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')) {
        budget.items(6)?;
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        if let Some((key, value)) = plain(key).zip(plain(value)) {
            values.entry(key).or_default().push(value.into());
        }
    }
    Ok(Value::Map(Map::new(values.into_iter().map(|(key, all)| (key.into(), Value::list(all))).collect(), None, None)))
}
