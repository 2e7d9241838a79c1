//! An issuer's key set, and the check of a signature against it.

use p256::ecdsa::signature::Verifier;
use rsa::{BigUint, Pkcs1v15Sign, Pss, RsaPublicKey};
use serde::Deserialize;
use sha2::digest::const_oid::AssociatedOid;
use sha2::digest::{Digest, DynDigest};
use sha2::{Sha256, Sha384, Sha512};

use super::token::decode;
use crate::replay::go::LARGEST_MODULUS;

/// A JSON Web Key Set.
#[derive(Deserialize)]
pub struct KeySet {
    #[serde(default)]
    keys: Vec<Jwk>,
}

/// A key as the issuer publishes it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Jwk {
    kid: String,
    kty: String,
    crv: String,
    n: String,
    e: String,
    x: String,
    y: String,
}

/// A parsed key.
pub struct Key {
    pub id: String,
    material: Material,
}

/// A public key.
enum Material {
    Rsa(RsaPublicKey),
    P256(p256::ecdsa::VerifyingKey),
    P384(p384::ecdsa::VerifyingKey),
    P521(p521::ecdsa::VerifyingKey),
    /// It parses, but verifies none of the allowed algorithms.
    Other,
}

impl KeySet {
    /// One key that does not parse spoils the set. The error is that key's ID.
    pub fn parse(self) -> Result<Vec<Key>, String> {
        let parse = |jwk: Jwk| match jwk.material() {
            Some(material) => Ok(Key {
                id: jwk.kid,
                material,
            }),
            None => Err(jwk.kid),
        };
        self.keys.into_iter().map(parse).collect()
    }
}

impl Jwk {
    fn material(&self) -> Option<Material> {
        let bytes =
            |text: &str| decode(text.trim_end_matches('=')).filter(|bytes| !bytes.is_empty());
        let point = || Some([vec![4], bytes(&self.x)?, bytes(&self.y)?].concat());
        Some(match (&*self.kty, &*self.crv) {
            ("RSA", _) => {
                let (modulus, exponent) = (
                    BigUint::from_bytes_be(&bytes(&self.n)?),
                    BigUint::from_bytes_be(&bytes(&self.e)?),
                );
                RsaPublicKey::new_with_max_size(modulus, exponent, LARGEST_MODULUS)
                    .map_or(Material::Other, Material::Rsa)
            }
            ("EC", "P-256") => {
                Material::P256(p256::ecdsa::VerifyingKey::from_sec1_bytes(&point()?).ok()?)
            }
            ("EC", "P-384") => {
                Material::P384(p384::ecdsa::VerifyingKey::from_sec1_bytes(&point()?).ok()?)
            }
            ("EC", "P-521") => {
                Material::P521(p521::ecdsa::VerifyingKey::from_sec1_bytes(&point()?).ok()?)
            }
            ("OKP", "Ed25519") | ("oct", _) => Material::Other,
            _ => return None,
        })
    }
}

impl Key {
    pub fn verifies(&self, algorithm: &str, signed: &[u8], signature: &[u8]) -> bool {
        let is_pss = algorithm.starts_with("PS");
        match (&self.material, algorithm) {
            (Material::Rsa(key), "RS256" | "PS256") => {
                rsa_verifies::<Sha256>(key, is_pss, signed, signature)
            }
            (Material::Rsa(key), "RS384" | "PS384") => {
                rsa_verifies::<Sha384>(key, is_pss, signed, signature)
            }
            (Material::Rsa(key), "RS512" | "PS512") => {
                rsa_verifies::<Sha512>(key, is_pss, signed, signature)
            }
            (Material::P256(key), "ES256") => p256::ecdsa::Signature::from_slice(signature)
                .is_ok_and(|own| key.verify(signed, &own).is_ok()),
            (Material::P384(key), "ES384") => p384::ecdsa::Signature::from_slice(signature)
                .is_ok_and(|own| key.verify(signed, &own).is_ok()),
            (Material::P521(key), "ES512") => p521::ecdsa::Signature::from_slice(signature)
                .is_ok_and(|own| key.verify(signed, &own).is_ok()),
            _ => false,
        }
    }
}

fn rsa_verifies<Hash>(key: &RsaPublicKey, is_pss: bool, signed: &[u8], signature: &[u8]) -> bool
where
    Hash: Digest + DynDigest + AssociatedOid + Send + Sync + 'static,
{
    let hash = Hash::digest(signed);
    if is_pss {
        key.verify(Pss::new::<Hash>(), &hash, signature).is_ok()
    } else {
        key.verify(Pkcs1v15Sign::new::<Hash>(), &hash, signature)
            .is_ok()
    }
}
