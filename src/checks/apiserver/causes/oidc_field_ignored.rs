//! A field of the OIDC setting has no effect, and nothing reports that.

use crate::checks::apiserver::control_plane::ControlPlane;
use crate::checks::apiserver::oidc_setting;
use crate::checks::apiserver::server::Servers;
use crate::finding::{Basis, Cause, Draft, FieldPath, Intent, Page, Place, Text, text, words};
use crate::replay::operators::{self, Ignored, Operator};

const MOST_SHOWN: usize = 4;

/// The ignored fields of one setting.
pub struct OidcFieldIgnored<'a> {
    plane: &'a ControlPlane<'a>,
    is_on_trial: bool,
    operator: Operator,
    /// Never empty.
    ignored: Vec<Ignored>,
    places: Vec<Place>,
}

/// Only the key is quoted, since the value of a misplaced field may be a secret.
pub fn cite(plane: &ControlPlane, field: &FieldPath) -> Option<Place> {
    let origin = &plane.setting()?.object.origin;
    Some(origin.cite_within(field, &[], text!("The field {}", field)))
}

pub fn sentence(ignored: &Ignored, operator: &Operator) -> Text {
    let field = &ignored.field;
    match ignored.cause {
        operators::Cause::Unknown(Some(known)) => {
            text!(
                "{} is unknown, so the API drops it. The field is called {}.",
                field,
                known
            )
        }
        operators::Cause::Unknown(None) => text!("{} is unknown, so the API drops it.", field),
        operators::Cause::Gate(gate) => text!("{} {}.", field, operator.lack(gate)),
        operators::Cause::NoType => text!("{} counts only with type: OIDC beside it.", field),
    }
}

impl<'a> Cause<'a> for OidcFieldIgnored<'a> {
    type Input = Servers<'a>;

    const PAGE: &'static Page = &Page {
        code: "oidc-field-ignored",
        title: "A field of the OIDC setting has no effect",
        meaning: "The API drops a field that it does not know, and oc reports no error. That \
                  covers a misspelt field, and one from a later release. A HostedCluster keeps \
                  such a later field, but its control plane does not read it. A rule that is \
                  dropped keeps nobody out.",
        detection: "The object is compared with the fields of its release and topology.",
        confirm: &[
            "oc apply --dry-run=server --validate=strict -f FILE",
            "oc -n NAMESPACE get configmap auth-config -o yaml",
        ],
        fix: "Correct the field's name. If the release lacks the field, remove the field and make \
              the change at the identity provider, or update first.",
        ..Page::APISERVER
    };

    fn detect(servers: &'a Servers<'a>) -> Option<Self> {
        let plane = servers.plane;
        let on_trial = servers.all.iter().find(|server| server.is_on_trial());
        let stored;
        let review = match on_trial {
            // The finding of the refusal names these fields too.
            Some(server) if server.has_refused_setting() => return None,
            Some(server) => server.review()?,
            None => {
                stored = oidc_setting::review_stored(plane)?;
                &stored
            }
        };
        let shown = review.ignored.iter().take(MOST_SHOWN);
        let places: Vec<Place> = shown
            .filter_map(|ignored| cite(plane, &ignored.field))
            .collect();
        (!places.is_empty()).then(|| Self {
            plane,
            is_on_trial: on_trial.is_some(),
            operator: review.operator.clone(),
            ignored: review.ignored.clone(),
            places,
        })
    }

    fn explain(&self) -> Draft {
        let headline = text!(
            "{} of the OIDC setting {} no effect",
            words::count(self.ignored.len(), "field"),
            match (self.is_on_trial, self.ignored.len()) {
                (true, _) => "would have",
                (false, 1) => "has",
                (false, _) => "have",
            }
        );
        let mut draft = Draft::new(headline, self.places[0].clone())
            .also(self.places[1..].iter().cloned())
            .basis(Basis::Replay);
        for ignored in self.ignored.iter().take(MOST_SHOWN) {
            draft = draft.why(sentence(ignored, &self.operator));
        }
        let is_rule = |ignored: &Ignored| ignored.field.to_string().contains("Validation");
        let is_gated = |ignored: &Ignored| matches!(ignored.cause, operators::Cause::Gate(_));
        let mut changes: Vec<Text> = Vec::new();
        if !self.ignored.iter().all(is_gated) {
            changes.push("Correct the object.".into());
        }
        if self.ignored.iter().any(is_gated) {
            changes.push(
                "Remove what this release lacks, and get the same effect at the identity \
                 provider. Or update the cluster first."
                    .into(),
            );
        }
        draft
            .impact(if self.ignored.iter().any(is_rule) {
                "No error is shown, and users whom the rule should keep out can log in."
            } else {
                "No error is shown, and logins do not work as the object says."
            })
            .step(oidc_setting::edit(
                self.plane,
                self.is_on_trial,
                Text::join(&changes, " "),
            ))
            .verify(Intent::advise("Check the corrected object again."))
    }
}
