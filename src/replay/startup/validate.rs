//! The apiserver's validation of a decoded configuration: all errors, in its order and with its
//! field paths.

use std::collections::HashSet;

use super::ca;
use super::config::{Config, Extra, Issuer, Jwt, Mapping};
use super::rules::{Feature, Rules};
use crate::cluster::{BundleError, Certificate};
use crate::finding::FieldPath;
use crate::logs::server::{BAD_CA, FieldError, Problem};
use crate::replay::cel::{self, Checked, Use};
use crate::replay::go::is_dns_label;
use crate::replay::url;

const BOTH: &str = "claim and expression can't both be set";
const NEITHER: &str = "claim or expression is required";

/// What validation has found.
pub struct Validation {
    rules: Rules,
    pub errors: Vec<FieldError>,
    /// Expressions that only a type checker could judge.
    pub doubts: Vec<FieldPath>,
}

pub fn validate(config: &Config, rules: Rules, allows_anonymous: bool) -> Validation {
    let mut validation = Validation {
        rules,
        errors: Vec::new(),
        doubts: Vec::new(),
    };
    let all = FieldPath::from("jwt");
    let most = if rules.have(Feature::Beta) { 64 } else { 1 };
    if config.jwt.is_empty() && !rules.have(Feature::Beta) {
        validation.required(&all, "at least one jwt is required");
    } else if config.jwt.len() > most {
        validation.too_many(&all, config.jwt.len(), most);
        return validation;
    }
    let mut urls = HashSet::new();
    let mut discovery_urls = HashSet::new();
    for (index, jwt) in config.jwt.iter().enumerate() {
        let path = all.index(index);
        validation.jwt(jwt, &path);
        validation.unique(&mut urls, &path.below("issuer.url"), &jwt.issuer.url);
        if !jwt.issuer.discovery_url.is_empty() {
            validation.unique(
                &mut discovery_urls,
                &path.below("issuer.discoveryURL"),
                &jwt.issuer.discovery_url,
            );
        }
    }
    if let Some(anonymous) = &config.anonymous {
        if !allows_anonymous {
            // Upstream misspells the gate.
            let complaint = "Forbidden: anonymous is not supported when \
                             AnonymousAuthConfigurableEnpoints feature gate is disabled";
            validation.error(&"anonymous".into(), Problem::NotAllowed, complaint);
        }
        if !anonymous.enabled && !anonymous.conditions.is_empty() {
            let complaint =
                "Invalid value: enabled should be set to true when conditions are defined";
            validation.error(&"anonymous.conditions".into(), Problem::Other, complaint);
        }
    }
    validation
}

/// The forms of Kubernetes' field errors.
impl Validation {
    fn error(&mut self, path: &FieldPath, problem: Problem, complaint: &str) {
        self.errors.push(FieldError {
            field: path.clone(),
            problem,
            message: format!("{path}: {complaint}"),
        });
    }

    /// Go leaves out an empty detail with its colon.
    fn required(&mut self, path: &FieldPath, detail: &str) {
        let colon = if detail.is_empty() { "" } else { ": " };
        self.error(
            path,
            Problem::Required,
            &format!("Required value{colon}{detail}"),
        );
    }

    fn invalid(&mut self, path: &FieldPath, value: &str, detail: &str) {
        self.invalid_as(Problem::Other, path, value, detail);
    }

    fn invalid_as(&mut self, problem: Problem, path: &FieldPath, value: &str, detail: &str) {
        self.error(
            path,
            problem,
            &format!("Invalid value: {value:?}: {detail}"),
        );
    }

    fn too_many(&mut self, path: &FieldPath, count: usize, most: usize) {
        self.error(
            path,
            Problem::Other,
            &format!("Too many: {count}: must have at most {most} items"),
        );
    }

    /// Refuses `parent.key`, which must not be set beside `parent.other`.
    fn not_beside(&mut self, parent: &FieldPath, key: &str, value: &str, other: &str) {
        let detail = if self.rules.have(Feature::Stable) {
            format!("may not be specified when {other} is set")
        } else {
            format!("{key} can't be set when {other} is set")
        };
        self.invalid_as(Problem::NotAllowed, &parent.key(key), value, &detail);
    }

    /// Says whether the value is new.
    fn unique<'a>(
        &mut self,
        seen: &mut HashSet<&'a str>,
        path: &FieldPath,
        value: &'a str,
    ) -> bool {
        let is_new = seen.insert(value);
        if !is_new {
            self.error(
                path,
                Problem::Duplicate,
                &format!("Duplicate value: {value:?}"),
            );
        }
        is_new
    }

    /// `None` if it does not compile.
    fn compile(&mut self, path: &FieldPath, expression: &str, usage: Use) -> Option<Checked> {
        let checked = cel::check(expression, usage, self.rules);
        if let Some(error) = &checked.error {
            self.invalid(path, expression, error);
            return None;
        }
        if checked.is_in_doubt {
            self.doubts.push(path.clone());
        }
        Some(checked)
    }
}

/// The rules.
impl Validation {
    fn jwt(&mut self, jwt: &Jwt, path: &FieldPath) {
        self.issuer(&jwt.issuer, &path.key("issuer"));
        let mut may_verify_email = self.claim_rules(jwt, &path.key("claimValidationRules"));
        let mappings = &jwt.claim_mappings;
        let parent = path.key("claimMappings");
        if mappings.username.claim.is_empty() && mappings.username.expression.is_empty() {
            self.required(&parent.key("username"), NEITHER);
        }
        let username = self.prefixed(&mappings.username, &parent.key("username"));
        self.prefixed(&mappings.groups, &parent.key("groups"));
        self.uid(&mappings.uid, &parent.key("uid"));
        may_verify_email.extend(self.extras(&mappings.extra, &parent.key("extra")));
        // Upstream looks only for `claims.email` as a selection, so `claims["email"]` escapes this
        // rule.
        if self.rules.have(Feature::Beta)
            && let Some(username) = username
            && username.selected_claims.contains("email")
            && !may_verify_email
                .iter()
                .chain([&username])
                .any(|checked| checked.selected_claims.contains("email_verified"))
        {
            let detail = "claims.email_verified must be used in claimMappings.username.expression \
                          or claimMappings.extra[*].valueExpression or \
                          claimValidationRules[*].expression when claims.email is used in \
                          claimMappings.username.expression";
            self.invalid(
                &parent.below("username.expression"),
                &mappings.username.expression,
                detail,
            );
        }
        let mut seen = HashSet::new();
        for (index, rule) in jwt.user_validation_rules.iter().enumerate() {
            let path = path
                .key("userValidationRules")
                .index(index)
                .key("expression");
            if rule.expression.is_empty() {
                self.required(&path, self.rules.wording("expression is required", ""));
            } else if self.unique(&mut seen, &path, &rule.expression) {
                self.compile(&path, &rule.expression, Use::UserRule);
            }
        }
    }

    fn issuer(&mut self, issuer: &Issuer, path: &FieldPath) {
        if issuer.url.is_empty() {
            self.required(&path.key("url"), self.rules.wording("URL is required", ""));
        } else {
            self.url(&issuer.url, &path.key("url"));
        }
        if !issuer.discovery_url.is_empty() {
            let path = path.key("discoveryURL");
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
        if !issuer.certificate_authority.is_empty()
            && !ca::is_scrubbed(&issuer.certificate_authority)
            && let Err(error) = Certificate::bundle(&issuer.certificate_authority)
        {
            let detail = match error {
                BundleError::Malformed => "x509: malformed certificate",
                BundleError::NoCertificate => BAD_CA,
            };
            self.invalid_as(
                Problem::BadCa,
                &path.key("certificateAuthority"),
                "<omitted>",
                detail,
            );
        }
        if !matches!(
            issuer.egress_selector_type.as_str(),
            "" | "controlplane" | "cluster"
        ) {
            let detail = "egress selector must be either controlplane or cluster";
            self.invalid(
                &path.key("egressSelectorType"),
                &issuer.egress_selector_type,
                detail,
            );
        }
    }

    fn url(&mut self, text: &str, path: &FieldPath) {
        let url = match url::parse(text, self.rules.have(Feature::Stable)) {
            Ok(url) => url,
            Err(error) => return self.invalid(path, text, &format!("parse {text:?}: {error}")),
        };
        if url.scheme != "https" {
            self.invalid(path, text, "URL scheme must be https");
        }
        if url.user.is_some() {
            self.invalid(path, text, "URL must not contain a username or password");
        }
        if !url.query.is_empty() {
            self.invalid(path, text, "URL must not contain a query");
        }
        if !url.fragment.is_empty() {
            self.invalid(path, text, "URL must not contain a fragment");
        }
    }

    fn audiences(&mut self, issuer: &Issuer, parent: &FieldPath) {
        let path = parent.key("audiences");
        let audiences = &issuer.audiences;
        if audiences.is_empty() {
            return self.required(&path, &format!("at least one {path} is required"));
        }
        if audiences.len() > 1 && !self.rules.have(Feature::SeveralAudiences) {
            return self.too_many(&path, audiences.len(), 1);
        }
        let mut seen = HashSet::new();
        for (index, audience) in audiences.iter().enumerate() {
            if audience.is_empty() {
                self.required(
                    &path.index(index),
                    self.rules.wording("audience can't be empty", ""),
                );
            }
            self.unique(&mut seen, &path.index(index), audience);
        }
        let policy = issuer.audience_match_policy.as_str();
        let detail = match (audiences.len(), policy) {
            (_, "MatchAny") | (1, "") => return,
            (1, _) => "audienceMatchPolicy must be empty or MatchAny for single audience",
            _ => "audienceMatchPolicy must be MatchAny for multiple audiences",
        };
        self.invalid_as(
            Problem::WrongAudiencePolicy,
            &parent.key("audienceMatchPolicy"),
            policy,
            detail,
        );
    }

    fn claim_rules(&mut self, jwt: &Jwt, parent: &FieldPath) -> Vec<Checked> {
        let mut claims = HashSet::new();
        let mut expressions = HashSet::new();
        let mut compiled = Vec::new();
        for (index, rule) in jwt.claim_validation_rules.iter().enumerate() {
            let path = parent.index(index);
            match (rule.claim.as_str(), rule.expression.as_str()) {
                ("", "") => self.required(&path, NEITHER),
                (claim, "") => {
                    if !rule.message.is_empty() {
                        self.not_beside(&path, "message", &rule.message, "claim");
                    }
                    self.unique(&mut claims, &path.key("claim"), claim);
                }
                ("", expression) => {
                    if !rule.required_value.is_empty() {
                        self.not_beside(&path, "requiredValue", &rule.required_value, "expression");
                    }
                    if self.unique(&mut expressions, &path.key("expression"), expression) {
                        compiled.extend(self.compile(
                            &path.key("expression"),
                            expression,
                            Use::ClaimRule,
                        ));
                    }
                }
                (claim, _) => self.invalid(&path, claim, BOTH),
            }
        }
        compiled
    }

    fn prefixed(&mut self, mapping: &Mapping, path: &FieldPath) -> Option<Checked> {
        match (
            mapping.claim.as_str(),
            mapping.expression.as_str(),
            &mapping.prefix,
        ) {
            ("", "", _) | (_, "", Some(_)) => {}
            (_, "", None) => {
                let complaint = "Required value: prefix is required when claim is set. It can be \
                                 set to an empty string to disable prefixing";
                self.error(&path.key("prefix"), Problem::MissingPrefix, complaint);
            }
            ("", expression, prefix) => {
                if let Some(prefix) = prefix {
                    self.not_beside(path, "prefix", prefix, "expression");
                }
                return self.compile(&path.key("expression"), expression, Use::Mapping);
            }
            _ => self.invalid(path, "", BOTH),
        }
        None
    }

    fn uid(&mut self, mapping: &Mapping, path: &FieldPath) {
        if mapping.expression.is_empty() {
            return;
        }
        if mapping.claim.is_empty() {
            self.compile(&path.key("expression"), &mapping.expression, Use::Mapping);
        } else {
            self.invalid(path, "", BOTH);
        }
    }

    fn extras(&mut self, extras: &[Extra], parent: &FieldPath) -> Vec<Checked> {
        let mut keys = HashSet::new();
        let mut compiled = Vec::new();
        for (
            index,
            Extra {
                key,
                value_expression,
            },
        ) in extras.iter().enumerate()
        {
            let key_path = parent.index(index).key("key");
            let value_path = parent.index(index).key("valueExpression");
            self.extra_key(key, &key_path);
            if !self.unique(&mut keys, &key_path, key) {
                continue;
            }
            if value_expression.is_empty() {
                self.required(
                    &value_path,
                    self.rules.wording("valueExpression is required", ""),
                );
            } else {
                compiled.extend(self.compile(&value_path, value_expression, Use::Mapping));
            }
        }
        compiled
    }

    fn extra_key(&mut self, key: &str, path: &FieldPath) {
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
                if domain.len() > 253 || !domain.split('.').all(is_dns_label) {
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
        if self.rules.have(Feature::ReservedExtraKeys)
            && key
                .split_once('/')
                .is_some_and(|(domain, _)| is_reserved(domain))
        {
            self.invalid(
                path,
                key,
                "k8s.io, kubernetes.io and their subdomains are reserved for Kubernetes use",
            );
        }
    }
}

fn is_reserved(domain: &str) -> bool {
    let domain = format!(".{domain}");
    domain.ends_with(".k8s.io") || domain.ends_with(".kubernetes.io")
}
