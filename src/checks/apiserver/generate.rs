//! The configuration that a release's operator writes for an Authentication or a HostedCluster.

use super::control_plane::{ControlPlane, Setting};
use super::replay::{Feature, Rules};
use crate::cluster::OidcProvider;
use crate::cluster::names::CA_BUNDLE_KEY;
use crate::finding::FieldPath;
use serde_json::{Value, json};

/// What differs between the operators.
struct Operator {
    /// It writes no prefix where the object has no policy.
    has_no_default_prefix: bool,
    /// It writes `uid` and `extra`, and maps `sub` to the uid by default.
    maps_uid: bool,
}

impl Operator {
    fn of(plane: &ControlPlane) -> Self {
        let is_before = |minor| {
            plane
                .release
                .as_ref()
                .is_some_and(|release| release.minor < (4, minor))
        };
        Operator {
            has_no_default_prefix: plane.is_hosted() && is_before(19),
            maps_uid: !is_before(if plane.is_hosted() { 20 } else { 21 }),
        }
    }
}

/// `ca_path` is set for a build that writes a path in the place of the CA.
pub fn config(
    plane: &ControlPlane,
    setting: &Setting,
    rules: Rules,
    ca_path: Option<&str>,
) -> String {
    let operator = Operator::of(plane);
    let providers = setting
        .providers
        .iter()
        .enumerate()
        .map(|(index, provider)| {
            let source = plane.ca_config_map(index);
            let pem = source.and_then(|ca| ca.object.found()?.plain_text(CA_BUNDLE_KEY));
            let ca = source.and(ca_path).or(pem.as_deref());
            jwt(provider, ca.unwrap_or_default(), &operator, rules)
        });
    let jwt: Vec<Value> = providers.collect();
    json!({"apiVersion": "apiserver.config.k8s.io/v1alpha1", "kind": "AuthenticationConfiguration", "jwt": jwt}).to_string()
}

fn jwt(provider: &OidcProvider, ca: &str, operator: &Operator, rules: Rules) -> Value {
    let OidcProvider {
        issuer,
        claim_mappings: mappings,
        ..
    } = provider;
    let username = &mappings.username;
    let prefix = match username.prefix_policy.as_str() {
        "Prefix" => username.prefix.prefix_string.clone(),
        "" if username.claim != "email" && !operator.has_no_default_prefix => {
            format!("{}#", issuer.url)
        }
        _ => String::new(),
    };
    let mapping = |claim: &str, expression: &str, prefix: &str| {
        let prefix = (!claim.is_empty()).then_some(prefix);
        json!({"claim": claim, "expression": expression, "prefix": prefix})
    };
    let claim_rules = provider.claim_validation_rules.iter().map(|rule| {
        let (required, cel) = (&rule.required_claim, &rule.cel);
        json!({"claim": required.claim, "requiredValue": required.required_value, "expression": cel.expression, "message": cel.message})
    });
    let user_rules = provider
        .user_validation_rules
        .iter()
        .map(|rule| json!({"expression": rule.expression, "message": rule.message}));
    let mut jwt = json!({
        "issuer": {"url": issuer.url, "audiences": issuer.audiences, "audienceMatchPolicy": "MatchAny", "certificateAuthority": ca},
        "claimMappings": {
            "username": mapping(&username.claim, &username.expression, &prefix),
            "groups": mapping(&mappings.groups.claim, &mappings.groups.expression, &mappings.groups.prefix),
        },
        "claimValidationRules": claim_rules.collect::<Vec<_>>(),
        "userValidationRules": user_rules.collect::<Vec<_>>(),
    });
    if rules.have(Feature::Beta) {
        jwt["issuer"]["discoveryURL"] = issuer.discovery_url.as_str().into();
    }
    // Before the gate is on by default, the API keeps these fields only if it was turned on.
    if operator.maps_uid || mappings.uid.is_some() || !mappings.extra.is_empty() {
        jwt["claimMappings"]["uid"] = match &mappings.uid {
            Some(uid) => json!({"claim": uid.claim, "expression": uid.expression}),
            None => json!({"claim": "sub"}),
        };
        let extra = mappings
            .extra
            .iter()
            .map(|extra| json!({"key": extra.key, "valueExpression": extra.value_expression}));
        jwt["claimMappings"]["extra"] = extra.collect();
    }
    jwt
}

/// The object's field from which a field of the configuration is made.
pub fn field_in_object(setting: &Setting, field: &FieldPath) -> FieldPath {
    const RENAMED: [(&str, &str, &str); 6] = [
        ("issuer", ".url", ".issuerURL"),
        (
            "issuer",
            ".certificateAuthority",
            ".issuerCertificateAuthority",
        ),
        ("username", ".prefix", ".prefix.prefixString"),
        ("claimValidationRules", ".claim", ".requiredClaim.claim"),
        (
            "claimValidationRules",
            ".requiredValue",
            ".requiredClaim.requiredValue",
        ),
        ("claimValidationRules", ".expression", ".cel.expression"),
    ];
    let path = field.to_string();
    let below = path.strip_prefix("jwt").unwrap_or_default();
    let mut renames = RENAMED.iter().filter(|(parent, ..)| field.has_key(parent));
    let renamed =
        renames.find_map(|(_, old, new)| Some(format!("{}{new}", below.strip_suffix(old)?)));
    FieldPath::parse(&format!(
        "{}{}",
        setting.field,
        renamed.as_deref().unwrap_or(below)
    ))
}
