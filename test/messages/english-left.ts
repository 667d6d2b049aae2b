/** Whether English words are left outside the quoted values. Chinese keeps single names, such as CI or iframe. */
export const hasEnglish = (text) =>
  /\b[A-Z]?[a-z]+ [a-z]+\b|[a-z`]\.(?: |$)/.test(text.replace(/`[^`]*`|"[^"]*"/g, '``'));
