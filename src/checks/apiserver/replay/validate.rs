//! The apiserver's validation of a decoded configuration: all errors, in its order and with its field paths.

use super::cel::{self, Checked, Use};
use super::config::{Config, Extra, Issuer, Jwt, Mapping};
use super::{Feature, Rules, url};
use crate::cluster::{BundleError, Certificate};
use crate::report::{FieldError, secrets};
use std::collections::HashSet;

pub const BAD_CA: &str = "data does not contain any valid RSA or ECDSA certificates";
const BOTH: &str = "claim and expression can't both be set";
const NEITHER: &str = "claim or expression is required";

pub struct Validation {
    rules: Rules,
    pub errors: Vec<FieldError>,
    /// Expressions that only a type checker could judge.
    pub doubts: Vec<String>,
}

pub fn validate(config: &Config, rules: Rules, allows_anonymous: bool) -> Validation {
    let mut validation = Validation {
        rules,
        errors: Vec::new(),
        doubts: Vec::new(),
    };
    let most = if rules.have(Feature::Beta) { 64 } else { 1 };
    if config.jwt.is_empty() && !rules.have(Feature::Beta) {
        validation.required("jwt", "at least one jwt is required");
    } else if config.jwt.len() > most {
        validation.error(
            "jwt",
            format!(
                "Too many: {}: must have at most {most} items",
                config.jwt.len()
            ),
        );
        return validation;
    }

    let (mut urls, mut discovery_urls) = (HashSet::new(), HashSet::new());
    for (index, jwt) in config.jwt.iter().enumerate() {
        let path = format!("jwt[{index}]");
        validation.jwt(jwt, &path);
        validation.unique(&mut urls, &format!("{path}.issuer.url"), &jwt.issuer.url);
        if !jwt.issuer.discovery_url.is_empty() {
            validation.unique(
                &mut discovery_urls,
                &format!("{path}.issuer.discoveryURL"),
                &jwt.issuer.discovery_url,
            );
        }
    }
    if let Some(anonymous) = &config.anonymous {
        if !allows_anonymous {
            validation.error(
                "anonymous",
                "Forbidden: anonymous is not supported when AnonymousAuthConfigurableEnpoints feature gate is disabled"
                    .into(),
            );
        }
        if !anonymous.enabled && !anonymous.conditions.is_empty() {
            validation.error(
                "anonymous.conditions",
                "Invalid value: enabled should be set to true when conditions are defined".into(),
            );
        }
    }
    validation
}

impl Validation {
    fn error(&mut self, path: &str, complaint: String) {
        self.errors.push(FieldError {
            field: Some(path.into()),
            message: secrets::withheld(&format!("{path}: {complaint}")),
        });
    }

    fn required(&mut self, path: &str, detail: &str) {
        self.error(
            path,
            if detail.is_empty() {
                "Required value".into()
            } else {
                format!("Required value: {detail}")
            },
        );
    }

    fn invalid(&mut self, path: &str, value: &str, detail: &str) {
        self.error(path, format!("Invalid value: {value:?}: {detail}"));
    }

    /// Says whether the value is new.
    fn unique<'a>(&mut self, seen: &mut HashSet<&'a str>, path: &str, value: &'a str) -> bool {
        let is_new = seen.insert(value);
        if !is_new {
            self.error(path, format!("Duplicate value: {value:?}"));
        }
        is_new
    }

    /// `None` if it does not compile.
    fn compile(&mut self, path: &str, expression: &str, usage: Use) -> Option<Checked> {
        let checked = cel::check(expression, usage);
        if let Some(error) = &checked.error {
            self.invalid(path, expression, error);
            return None;
        }
        self.doubts
            .extend(checked.is_in_doubt.then(|| path.to_owned()));
        Some(checked)
    }

    fn jwt(&mut self, jwt: &Jwt, path: &str) {
        self.issuer(&jwt.issuer, &format!("{path}.issuer"));
        let mut may_verify_email = self.claim_rules(jwt, path);

        let (mappings, path_of) = (&jwt.claim_mappings, |name| {
            format!("{path}.claimMappings.{name}")
        });
        let username = self.prefixed(&mappings.username, &path_of("username"), true);
        self.prefixed(&mappings.groups, &path_of("groups"), false);
        match (&*mappings.uid.claim, &*mappings.uid.expression) {
            (_, "") => {}
            ("", expression) => {
                _ = self.compile(&path_of("uid.expression"), expression, Use::Mapping)
            }
            _ => self.invalid(&path_of("uid"), "", BOTH),
        }
        may_verify_email.extend(self.extras(&mappings.extra, &path_of("extra")));

        let uses = |checked: &Checked, claim| checked.selected_claims.contains(claim);
        if let Some(username) =
            username.filter(|username| self.rules.have(Feature::Beta) && uses(username, "email"))
            && !may_verify_email
                .iter()
                .chain([&username])
                .any(|checked| uses(checked, "email_verified"))
        {
            let detail = "claims.email_verified must be used in claimMappings.username.expression or \
                          claimMappings.extra[*].valueExpression or claimValidationRules[*].expression when \
                          claims.email is used in claimMappings.username.expression";
            self.invalid(
                &path_of("username.expression"),
                &mappings.username.expression,
                detail,
            );
        }

        let mut seen = HashSet::new();
        for (index, rule) in jwt.user_validation_rules.iter().enumerate() {
            let path = format!("{path}.userValidationRules[{index}].expression");
            if rule.expression.is_empty() {
                self.required(&path, self.rules.wording("expression is required", ""));
            } else if self.unique(&mut seen, &path, &rule.expression) {
                self.compile(&path, &rule.expression, Use::UserRule);
            }
        }
    }

    fn issuer(&mut self, issuer: &Issuer, path: &str) {
        match &*issuer.url {
            "" => self.required(
                &format!("{path}.url"),
                self.rules.wording("URL is required", ""),
            ),
            url => self.url(url, &format!("{path}.url")),
        }
        if !issuer.discovery_url.is_empty() {
            let path = format!("{path}.discoveryURL");
            if !issuer.url.is_empty()
                && issuer.url.trim_end_matches('/') == issuer.discovery_url.trim_end_matches('/')
            {
                self.invalid(
                    &path,
                    &issuer.discovery_url,
                    "discoveryURL must be different from URL",
                );
            }
            self.url(&issuer.discovery_url, &path);
        }
        self.audiences(issuer, path);
        if let Some(error) = Certificate::bundle(&issuer.certificate_authority)
            .err()
            .filter(|_| !issuer.certificate_authority.is_empty())
        {
            let detail = if error == BundleError::Malformed {
                "x509: malformed certificate"
            } else {
                BAD_CA
            };
            self.invalid(&format!("{path}.certificateAuthority"), "<omitted>", detail);
        }
        if !["", "controlplane", "cluster"].contains(&&*issuer.egress_selector_type) {
            self.invalid(
                &format!("{path}.egressSelectorType"),
                &issuer.egress_selector_type,
                "egress selector must be either controlplane or cluster",
            );
        }
    }

    fn url(&mut self, text: &str, path: &str) {
        let url = match url::parse(text, self.rules.have(Feature::Stable)) {
            Ok(url) => url,
            Err(why) => return self.invalid(path, text, &format!("parse {text:?}: {why}")),
        };
        let faults = [
            (url.scheme != "https", "URL scheme must be https"),
            (url.has_user, "URL must not contain a username or password"),
            (url.has_query, "URL must not contain a query"),
            (url.has_fragment, "URL must not contain a fragment"),
        ];
        faults
            .into_iter()
            .filter(|(is_so, _)| *is_so)
            .for_each(|(_, detail)| self.invalid(path, text, detail));
    }

    fn audiences(&mut self, issuer: &Issuer, parent: &str) {
        let (path, audiences, policy) = (
            format!("{parent}.audiences"),
            &issuer.audiences,
            &*issuer.audience_match_policy,
        );
        if audiences.is_empty() {
            return self.required(&path, &format!("at least one {path} is required"));
        } else if audiences.len() > 1 && !self.rules.have(Feature::SeveralAudiences) {
            return self.error(
                &path,
                format!("Too many: {}: must have at most 1 items", audiences.len()),
            );
        }
        let mut seen = HashSet::new();
        for (index, audience) in audiences.iter().enumerate() {
            if audience.is_empty() {
                self.required(
                    &format!("{path}[{index}]"),
                    self.rules.wording("audience can't be empty", ""),
                );
            }
            self.unique(&mut seen, &format!("{path}[{index}]"), audience);
        }
        let detail = match (audiences.len(), policy) {
            (_, "MatchAny") | (1, "") => return,
            (1, _) => "audienceMatchPolicy must be empty or MatchAny for single audience",
            _ => "audienceMatchPolicy must be MatchAny for multiple audiences",
        };
        self.invalid(&format!("{parent}.audienceMatchPolicy"), policy, detail);
    }

    fn claim_rules(&mut self, jwt: &Jwt, parent: &str) -> Vec<Checked> {
        let (mut claims, mut expressions, mut compiled) =
            (HashSet::new(), HashSet::new(), Vec::new());
        for (index, rule) in jwt.claim_validation_rules.iter().enumerate() {
            let path = format!("{parent}.claimValidationRules[{index}]");
            match (&*rule.claim, &*rule.expression) {
                ("", "") => self.required(&path, NEITHER),
                (claim, "") => {
                    if !rule.message.is_empty() {
                        let detail = self.rules.wording(
                            "message can't be set when claim is set",
                            "may not be specified when claim is set",
                        );
                        self.invalid(&format!("{path}.message"), &rule.message, detail);
                    }
                    self.unique(&mut claims, &format!("{path}.claim"), claim);
                }
                ("", expression) => {
                    if !rule.required_value.is_empty() {
                        let detail = self.rules.wording(
                            "requiredValue can't be set when expression is set",
                            "may not be specified when expression is set",
                        );
                        self.invalid(
                            &format!("{path}.requiredValue"),
                            &rule.required_value,
                            detail,
                        );
                    }
                    let path = format!("{path}.expression");
                    if self.unique(&mut expressions, &path, expression) {
                        compiled.extend(self.compile(&path, expression, Use::ClaimRule));
                    }
                }
                (claim, _) => self.invalid(&path, claim, BOTH),
            }
        }
        compiled
    }

    fn prefixed(&mut self, mapping: &Mapping, path: &str, is_required: bool) -> Option<Checked> {
        match (&*mapping.claim, &*mapping.expression, &mapping.prefix) {
            ("", "", _) if is_required => self.required(path, NEITHER),
            ("", "", _) | (_, "", Some(_)) => {}
            (_, "", None) => self.required(
                &format!("{path}.prefix"),
                "prefix is required when claim is set. It can be set to an empty string to disable prefixing",
            ),
            ("", expression, prefix) => {
                if let Some(prefix) = prefix {
                    let detail = self.rules.wording(
                        "prefix can't be set when expression is set",
                        "may not be specified when expression is set",
                    );
                    self.invalid(&format!("{path}.prefix"), prefix, detail);
                }
                return self.compile(&format!("{path}.expression"), expression, Use::Mapping);
            }
            _ => self.invalid(path, "", BOTH),
        }
        None
    }

    fn extras(&mut self, extras: &[Extra], parent: &str) -> Vec<Checked> {
        let (mut keys, mut compiled) = (HashSet::new(), Vec::new());
        for (
            index,
            Extra {
                key,
                value_expression,
            },
        ) in extras.iter().enumerate()
        {
            let (key_path, value_path) = (
                format!("{parent}[{index}].key"),
                format!("{parent}[{index}].valueExpression"),
            );
            self.extra_key(key, &key_path);
            if !self.unique(&mut keys, &key_path, key) {
                continue;
            }
            match &**value_expression {
                "" => self.required(
                    &value_path,
                    self.rules.wording("valueExpression is required", ""),
                ),
                expression => compiled.extend(self.compile(&value_path, expression, Use::Mapping)),
            }
        }
        compiled
    }

    fn extra_key(&mut self, key: &str, path: &str) {
        let is_label = |label: &str| {
            let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
            label.starts_with(is_plain)
                && label.ends_with(is_plain)
                && label.chars().all(|c| is_plain(c) || c == '-')
        };
        match key
            .split_once('/')
            .filter(|(domain, rest)| !domain.is_empty() && !rest.is_empty())
        {
            None if key.is_empty() => self.required(path, ""),
            None => self.invalid(
                path,
                key,
                "must be a domain-prefixed path (such as \"acme.io/foo\")",
            ),
            Some((domain, rest)) => {
                if domain.len() > 253 || !domain.split('.').all(is_label) {
                    self.invalid(
                        path,
                        domain,
                        "must be a lowercase RFC 1123 subdomain of at most 253 characters",
                    );
                }
                if !rest
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "/-._~%!$&'()*+,;=:".contains(c))
                {
                    self.invalid(path, rest, "Invalid path");
                }
            }
        }
        if key != key.to_lowercase() {
            self.invalid(
                path,
                key,
                self.rules
                    .wording("key must be lowercase", "must be lowercase"),
            );
        }
        let domain = format!(".{}", key.split('/').next().unwrap_or_default());
        if self.rules.have(Feature::ReservedExtraKeys)
            && key.contains('/')
            && (domain.ends_with(".k8s.io") || domain.ends_with(".kubernetes.io"))
        {
            self.invalid(
                path,
                key,
                "k8s.io, kubernetes.io and their subdomains are reserved for Kubernetes use",
            );
        }
    }
}
