//! Go's URL parser. It accepts and refuses other things than WHATWG's.

/// The parts of a URL, with their escapes.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Url {
    pub scheme: String,
    pub user: Option<String>,
    /// With the port.
    pub host: String,
    pub path: String,
    /// What follows a scheme without a slash, as in `mailto:ann`.
    pub opaque: String,
    pub query: String,
    pub fragment: String,
}

impl Url {
    pub fn port(&self) -> Option<&str> {
        let (_, port) = self.host.rsplit_once(':')?;
        (!port.ends_with(']')).then_some(port)
    }

    /// Without the port and the brackets.
    pub fn host_name(&self) -> &str {
        let length = self.host.len() - self.port().map_or(0, |port| port.len() + 1);
        let name = &self.host[..length];
        let address = name
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        address.unwrap_or(name)
    }
}

/// Why Go refuses a URL, in Go's words.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum UrlError {
    #[error("net/url: invalid control character in URL")]
    ControlCharacter,
    #[error("missing protocol scheme")]
    NoScheme,
    #[error("first path segment in URL cannot contain colon")]
    ColonInPath,
    #[error("net/url: invalid userinfo")]
    Userinfo,
    #[error("missing ']' in host")]
    UnclosedBracket,
    #[error("invalid host: unable to parse IP")]
    NoIpInBrackets,
    #[error("invalid port {0:?} after host")]
    Port(String),
    #[error("invalid character {0:?} in host name")]
    HostCharacter(String),
    #[error("invalid URL escape {0:?}")]
    Escape(String),
}

/// With `checks_brackets`, as from Kubernetes 1.34, brackets must hold an IPv6 address.
pub fn parse(text: &str, checks_brackets: bool) -> Result<Url, UrlError> {
    let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
    let url = parse_before_fragment(text, checks_brackets)?;
    check_escapes(fragment, |_| true)?;
    Ok(Url {
        fragment: fragment.into(),
        ..url
    })
}

/// `url.ParseRequestURI`. It takes an absolute URL or path, and knows no fragment.
pub fn is_request_uri(text: &str) -> bool {
    if text.starts_with('/') {
        // Without a scheme, two slashes begin no host.
        return parse_before_fragment(&format!("//{text}"), false).is_ok();
    }
    text == "*" || parse_before_fragment(text, false).is_ok_and(|url| !url.scheme.is_empty())
}

fn parse_before_fragment(text: &str, checks_brackets: bool) -> Result<Url, UrlError> {
    if text.bytes().any(|byte| byte.is_ascii_control()) {
        return Err(UrlError::ControlCharacter);
    }
    let (scheme, rest) = split_scheme(text)?;
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let mut url = Url {
        scheme: scheme.to_ascii_lowercase(),
        query: query.into(),
        ..Url::default()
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
                return Err(UrlError::NoIpInBrackets);
            }
            if user.is_some_and(|user| {
                !user
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-._:~!$&'()*+,;=%@".contains(c))
            }) {
                return Err(UrlError::Userinfo);
            }
            url.user = user.map(String::from);
            url.host = host.into();
            url.path = path.into();
            [user.unwrap_or_default(), path]
                .into_iter()
                .try_for_each(|part| check_escapes(part, |_| true))?;
        }
        // Opaque, as in `https:host`: nothing more is looked at.
        None if !scheme.is_empty() && !rest.starts_with('/') => url.opaque = rest.into(),
        None if rest
            .split('/')
            .next()
            .is_some_and(|first| first.contains(':')) =>
        {
            return Err(UrlError::ColonInPath);
        }
        None => {
            check_escapes(rest, |_| true)?;
            url.path = rest.into();
        }
    }
    Ok(url)
}

fn split_scheme(text: &str) -> Result<(&str, &str), UrlError> {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    match text.split_once(':') {
        Some(("", _)) => Err(UrlError::NoScheme),
        Some((scheme, rest)) if is_scheme(scheme) => Ok((scheme, rest)),
        _ => Ok(("", text)),
    }
}

fn check_host(host: &str) -> Result<(), UrlError> {
    let port = if host.starts_with('[') {
        host.rsplit_once(']').ok_or(UrlError::UnclosedBracket)?.1
    } else {
        host.rfind(':').map_or("", |colon| &host[colon..])
    };
    if !port.is_empty()
        && !port
            .strip_prefix(':')
            .is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Err(UrlError::Port(port.into()));
    }
    // In a host, only `%` itself and bytes outside ASCII may be escaped.
    check_escapes(host, |byte| byte >= 0x80 || byte == b'%')?;
    match host.chars().find(|c| {
        c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_.~!$&'()*+,;=:[]<>\"%".contains(*c)
    }) {
        Some(odd) => Err(UrlError::HostCharacter(odd.into())),
        None => Ok(()),
    }
}

fn check_escapes(text: &str, is_allowed: fn(u8) -> bool) -> Result<(), UrlError> {
    text.match_indices('%').try_for_each(|(at, _)| {
        let digits = text
            .get(at + 1..at + 3)
            .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) if is_allowed(byte) => Ok(()),
            _ => Err(UrlError::Escape(
                text[at..text.floor_char_boundary(at + 3)].into(),
            )),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::{UrlError, parse};

    #[test]
    fn go_accepts_what_a_browser_would_not() {
        for text in [
            "https:host",
            "https://",
            "HTTPS://a_b:/",
            "https://host/?",
            "https://host/#",
        ] {
            let url = parse(text, true).unwrap();
            assert!(
                url.scheme == "https" && url.query.is_empty() && url.fragment.is_empty(),
                "{text}"
            );
        }
    }

    #[test]
    fn go_refuses_what_a_browser_would_repair() {
        assert_eq!(
            parse("https://host\n", true),
            Err(UrlError::ControlCharacter)
        );
        assert_eq!(
            parse("https://ho st", true),
            Err(UrlError::HostCharacter(" ".into()))
        );
        assert_eq!(
            parse("https://host/100%", true),
            Err(UrlError::Escape("%".into()))
        );
        assert_eq!(
            parse("https://host:https", true),
            Err(UrlError::Port(":https".into()))
        );
    }
}
