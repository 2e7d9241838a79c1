//! What Go's and Kubernetes' libraries do, where several replays need it.

/// `strconv.ParseBool`.
pub fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// `%g`, as cel-go calls it: an exponent from a million up, and below a ten-thousandth.
pub fn format_double(value: f64) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "+Inf" } else { "-Inf" }.into();
    }
    let scientific = format!("{value:e}");
    let parts = scientific
        .split_once('e')
        .and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)));
    match parts {
        Some((digits, exponent)) if !(-4..6).contains(&exponent) => {
            format!("{digits}e{exponent:+03}")
        }
        _ => value.to_string(),
    }
}

/// Whatever its length.
pub fn is_dns_label(label: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    label.starts_with(is_plain)
        && label.ends_with(is_plain)
        && label.chars().all(|c| is_plain(c) || c == '-')
}

/// Of an RSA key, in bits.
pub const LARGEST_MODULUS: usize = 16384;
