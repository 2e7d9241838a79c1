//! Runs the built binary, as a user would.

mod apiserver_causes;
mod approval_script;
mod auth_config;
mod compare;
mod contract;
mod csr_causes;
mod csr_replay;
mod damage;
mod docs;
mod hosted;
mod html;
mod inputs;
mod logins;
mod node_data;
mod outputs;
mod pasted;
mod properties;
mod proposals;
mod recorded;
mod screens;
mod selection;
mod situations;
mod support;
mod symptoms;
mod timeline;
mod upstream;
