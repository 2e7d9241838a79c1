//! The check of a certificate's signature against its issuer's key.

use p256::ecdsa::signature::hazmat::PrehashVerifier;
use rsa::{BigUint, Pkcs1v15Sign, RsaPublicKey};
use sha2::{Digest, Sha256, Sha384, Sha512};
use x509_parser::oid_registry::{
    OID_EC_P256, OID_NIST_EC_P384, OID_NIST_EC_P521, OID_PKCS1_SHA256WITHRSA,
    OID_PKCS1_SHA384WITHRSA, OID_PKCS1_SHA512WITHRSA, OID_SIG_ECDSA_WITH_SHA256,
    OID_SIG_ECDSA_WITH_SHA384, OID_SIG_ECDSA_WITH_SHA512,
};
use x509_parser::prelude::X509Certificate;
use x509_parser::public_key::PublicKey;

use crate::replay::go::LARGEST_MODULUS;

/// `None` for an algorithm or a key that cannot be checked here.
pub fn is_signed_by(certificate: &X509Certificate, issuer: &X509Certificate) -> Option<bool> {
    let algorithm = &certificate.signature_algorithm.algorithm;
    let signed = certificate.tbs_certificate.as_ref();
    let signature = &*certificate.signature_value.data;
    let (hash, padding) =
        if [OID_PKCS1_SHA256WITHRSA, OID_SIG_ECDSA_WITH_SHA256].contains(algorithm) {
            (
                Sha256::digest(signed).to_vec(),
                Pkcs1v15Sign::new::<Sha256>(),
            )
        } else if [OID_PKCS1_SHA384WITHRSA, OID_SIG_ECDSA_WITH_SHA384].contains(algorithm) {
            (
                Sha384::digest(signed).to_vec(),
                Pkcs1v15Sign::new::<Sha384>(),
            )
        } else if [OID_PKCS1_SHA512WITHRSA, OID_SIG_ECDSA_WITH_SHA512].contains(algorithm) {
            (
                Sha512::digest(signed).to_vec(),
                Pkcs1v15Sign::new::<Sha512>(),
            )
        } else {
            return None;
        };
    match issuer.public_key().parsed().ok()? {
        PublicKey::RSA(key) => {
            let modulus = BigUint::from_bytes_be(key.modulus);
            let exponent = BigUint::from_bytes_be(key.exponent);
            let key = RsaPublicKey::new_with_max_size(modulus, exponent, LARGEST_MODULUS).ok()?;
            Some(key.verify(padding, &hash, signature).is_ok())
        }
        PublicKey::EC(point) => ecdsa_verifies(issuer, point.data(), &hash, signature),
        _ => None,
    }
}

fn ecdsa_verifies(
    issuer: &X509Certificate,
    point: &[u8],
    hash: &[u8],
    signature: &[u8],
) -> Option<bool> {
    let parameters = issuer.public_key().algorithm.parameters.as_ref()?;
    let curve = parameters.as_oid().ok()?;
    let checked = if curve == OID_EC_P256 {
        let key = p256::ecdsa::VerifyingKey::from_sec1_bytes(point).ok()?;
        p256::ecdsa::Signature::from_der(signature).and_then(|own| key.verify_prehash(hash, &own))
    } else if curve == OID_NIST_EC_P384 {
        let key = p384::ecdsa::VerifyingKey::from_sec1_bytes(point).ok()?;
        p384::ecdsa::Signature::from_der(signature).and_then(|own| key.verify_prehash(hash, &own))
    // The crate refuses a hash of less than half the key's size, which Go accepts.
    } else if curve == OID_NIST_EC_P521 && hash.len() > Sha256::output_size() {
        let key = p521::ecdsa::VerifyingKey::from_sec1_bytes(point).ok()?;
        p521::ecdsa::Signature::from_der(signature).and_then(|own| key.verify_prehash(hash, &own))
    } else {
        return None;
    };
    Some(checked.is_ok())
}
