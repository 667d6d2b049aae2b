// The names of variables, properties and form fields that hold secrets.

/** Ends a name whose value is a secret, whatever that value looks like. */
export const SECRET_NAME =
  'pass(?:word|wd|phrase|code)(?:[_-]?confirm(?:ation)?|\\d)?|[_-]pass|[_-]pwd|secret|token|jwt|credentials?|' +
  '(?:api|access|account|private|secret|signing|encryption|licen[sc]e|master|subscription)[_-]?key(?:_base)?|' +
  'sess(?:ion)?[_-]?id|card[_-]?number|[_-]auth|authorization|\\b(?:pass|otp|cv[cv])';

export const SECRET_FIELD =
  /pass(?:word|wd|phrase|code)|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|пароль|パスワード|密码|密碼|비밀번호|secret(?!ar)|token|csrf|api[ _-]?key|private[ _-]?key|security[ _-]?code|card[ _-]?number|one[ _-]time[ _-]code|(?<![a-z])(?:pwd|pass|pin|otp|cv[cv])(?![a-z])/i;

/** Ends a name that is as often harmless: `stripeKey`, but also `sortKey`. Its value decides. */
export const DOUBTFUL_NAME =
  '(?:key|bypass|secret|token|password|credential|auth|salt|pepper|signature|session|cookie|[_-](?:pat|pw|dsn))' +
  String.raw`(?:s|\d{1,2}|[_-](?!id|address|ur[il]|path|file|name)[\w-]{1,20})?`;

/** Whether a form field's label, selector or markup marks it as one for a secret. */
export const isSecretField = (description: string): boolean => SECRET_FIELD.test(description);
