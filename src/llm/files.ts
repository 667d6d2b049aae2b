const DEPENDENCIES =
  /(^|\/)(\.git|node_modules|bower_components|jspm_packages|vendor|\.yarn|\.pnpm(-store)?|\.?venv|site-packages)(\/|$)/i;

const SECRET_FILES = [
  /(^|\/)(\.env[^/]*|[^/]*\.env|\.dev\.vars|\.(npm|yarn|pypi|net)rc(\.yml)?|_netrc|\.(pgpass|htpasswd|dockercfg|s3cfg))$/i,
  /(^|\/)\.(ssh|aws|azure|gnupg|kube|docker|auth|env|secrets?)\//i,
  /(^|\/)(secrets?|credentials?)\//i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[^/]*$|(^|\/)kubeconfig[^/]*$/i,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|tfvars|tfstate)(\.[^/.]+)?$/i,
  /(^|[/._-])(secrets?|credentials?)(\.[^/]*)?$/i,
  /(service[-_]?account|storage[-_]?state|client[-_]secret|(^|\/)(auth|keys?|tokens?|cookies))[^/]*\.json$/i,
];

/** A test that is named after credentials is about them, and is what failed. */
const SPEC = /\.(spec|test)\.[cm]?[jt]sx?$/;

/** Why a model may neither see nor write the file at this path from the repository's root, if it may not. */
export function whyOffLimits(path: string): string | undefined {
  if (/^([/\\~]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path)) return 'it is outside the repository';
  if (DEPENDENCIES.test(path)) return 'it belongs to git or to a dependency';
  return !SPEC.test(path) && SECRET_FILES.some((name) => name.test(path)) ? 'it may hold secrets' : undefined;
}
