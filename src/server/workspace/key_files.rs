//! Knows the files in which people keep keys and passwords.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(
        r"(?x) (^|/) (
            (\.ssh | \.aws | \.azure | \.gnupg | \.kube | \.password-store | \.secrets
              | \.config/(gcloud|gh|rclone) | callgauge/logins) / [^/]+ (/[^/]+)*
          | \.env ([._-][^/]*)? | \.envrc | \.flaskenv | \.dev\.vars
          | [^/]+ \. (env | pem | key | p8 | p12 | pfx | ppk | jks | keystore | kdbx | ovpn
              | tfvars | tfstate | secrets? | token)
          | id_(rsa|dsa|ecdsa|ed25519) [^/.]*
          | [._]netrc | \.npmrc | \.pypirc | \.pgpass | \.my\.cnf | \.s3cfg | \.boto | \.htpasswd
          | \.git-credentials | \.git/config | \.docker/config\.json | \.vault-token | kubeconfig
          | \.(gemini|claude|codex|continue|zed|qwen|roo|kiro)/(settings|config|auth)[^/]*
    | opencode\.jsonc? | auth\.json | [a-z_]*mcp[_-](config|settings)\.json
    | \.[a-z]+_history | \.?mcp\.json | claude_desktop_config\.json | \.claude\.json
          | \.? credentials | \. (secrets? | token)
          | \.? (credentials? | secrets | passwords? | api[_-]?keys? | token | client_secret[^/]*
              | service[_-]?account[^/]*) \. (json | ya?ml | toml | ini | cfg | conf | txt)
        ) (~ | \.(bak|backup|old|orig|save))? $",
    )
});
/// What is committed to show the form of such a file, and the public half of a key.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(r"(^|[./_-])(example|sample|template|dist|pub)(\.env)?$")
});
/// With some of the key itself, as code and manuals mention the first line.
static PRIVATE_KEY: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(
        r"-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\[nr])*([A-Za-z0-9+/]{40}|Proc-Type)",
    )
});

/// `path` is relative to the workspace. Case is ignored, as many disks ignore it.
pub fn is_named(path: &Path) -> bool {
    let path = path.to_string_lossy().to_lowercase();
    NAME.is_match(&path) && !HARMLESS.is_match(&path)
}

pub fn has_private_key(text: &str) -> bool {
    text.contains("PRIVATE KEY") && PRIVATE_KEY.is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn key_files_are_told_from_their_neighbours() {
        let keys = ".env app/.ENV.local .env~ prod.env .envrc .ssh/work tls/site.key id_ed25519 \
            .aws/credentials .git/config .mcp.json .cursor/mcp.json config/secrets.yml .npmrc \
            credentials.json.bak .gemini/settings.json .codex/auth.json opencode.json \
            prod.tfvars café.pem .config/callgauge/logins/a.json";
        for path in keys.split(' ') {
            assert!(is_named(Path::new(path)), "{path}");
        }
        let others = ".env.example sample.env .ssh/id_rsa.pub src/env.rs src/secrets.rs keys.md \
            .environment docs/credentials.md src/token.py config .gitignore tokenizer.json";
        for path in others.split(' ') {
            assert!(!is_named(Path::new(path)), "{path}");
        }
    }
}
