//! As much of Go's URL parser as issuer validation looks at. It accepts and refuses other things than WHATWG's.

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Url {
    pub scheme: String,
    pub has_user: bool,
    pub has_query: bool,
    pub has_fragment: bool,
}

/// The error is in Go's words. The Go of Kubernetes 1.34 `checks_brackets`: they must hold an IPv6 address.
pub fn parse(text: &str, checks_brackets: bool) -> Result<Url, String> {
    let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
    if text.bytes().any(|byte| byte.is_ascii_control()) {
        return Err("net/url: invalid control character in URL".into());
    }
    let (scheme, rest) = split_scheme(text)?;
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let mut url = Url {
        scheme: scheme.to_ascii_lowercase(),
        has_user: false,
        has_query: !query.is_empty(),
        has_fragment: !fragment.is_empty(),
    };

    match rest
        .strip_prefix("//")
        .filter(|after| !scheme.is_empty() || !after.starts_with('/'))
    {
        Some(after) => {
            let (authority, path) = after.split_at(after.find('/').unwrap_or(after.len()));
            let (user, host) = authority
                .rsplit_once('@')
                .map_or((None, authority), |(user, host)| (Some(user), host));
            check_host(host)?;
            let bracketed = host
                .strip_prefix('[')
                .and_then(|rest| rest.split([']', '%']).next());
            if checks_brackets
                && bracketed.is_some_and(|address| address.parse::<std::net::Ipv6Addr>().is_err())
            {
                return Err("invalid host: unable to parse IP".into());
            }
            if user.is_some_and(|user| {
                !user
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-._:~!$&'()*+,;=%@".contains(c))
            }) {
                return Err("net/url: invalid userinfo".into());
            }
            url.has_user = user.is_some();
            [user.unwrap_or_default(), path]
                .into_iter()
                .try_for_each(|part| check_escapes(part, |_| true))?;
        }
        // Opaque, as in `https:host`: nothing more is looked at.
        None if !scheme.is_empty() && !rest.starts_with('/') => {}
        None if rest
            .split('/')
            .next()
            .is_some_and(|first| first.contains(':')) =>
        {
            return Err("first path segment in URL cannot contain colon".into());
        }
        None => check_escapes(rest, |_| true)?,
    }
    check_escapes(fragment, |_| true).map(|()| url)
}

fn split_scheme(text: &str) -> Result<(&str, &str), String> {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    match text.split_once(':') {
        Some(("", _)) => Err("missing protocol scheme".into()),
        Some((scheme, rest)) if is_scheme(scheme) => Ok((scheme, rest)),
        _ => Ok(("", text)),
    }
}

fn check_host(host: &str) -> Result<(), String> {
    let port = match host.starts_with('[') {
        true => host.rsplit_once(']').ok_or("missing ']' in host")?.1,
        false => host.rfind(':').map_or("", |colon| &host[colon..]),
    };
    if !port.is_empty()
        && !port
            .strip_prefix(':')
            .is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Err(format!("invalid port {port:?} after host"));
    }
    // In a host, only `%` itself and bytes outside ASCII may be escaped.
    check_escapes(host, |byte| byte >= 0x80 || byte == b'%')?;
    match host.chars().find(|c| {
        c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_.~!$&'()*+,;=:[]<>\"%".contains(*c)
    }) {
        Some(odd) => Err(format!(
            "invalid character {:?} in host name",
            odd.to_string()
        )),
        None => Ok(()),
    }
}

fn check_escapes(text: &str, is_allowed: fn(u8) -> bool) -> Result<(), String> {
    text.match_indices('%').try_for_each(|(at, _)| {
        let digits = text
            .get(at + 1..at + 3)
            .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) if is_allowed(byte) => Ok(()),
            _ => Err(format!(
                "invalid URL escape {:?}",
                &text[at..text.floor_char_boundary(at + 3)]
            )),
        }
    })
}
