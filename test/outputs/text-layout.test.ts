import { expect, test } from 'vitest';
import { layOut } from '../../src/outputs/text-layout.ts';

test.each([
  ['Latin', 'one two six ten', ['one two', 'six ten']],
  ['Han', '测试失败了两次', ['测试失败', '了两次']],
  ['kana', 'かな かな', ['かな', 'かな']],
  ['Hangul', '결제 실패', ['결제', '실패']],
  ['emoji', '✅✅ ✅✅', ['✅✅', '✅✅']],
  ['accented', 'e\u0301te\u0301 e\u0301te\u0301', ['e\u0301te\u0301 e\u0301te\u0301']],
])('%s text wraps by the columns that it takes', (_, text, lines) => expect(layOut({ text }, 8, false)).toEqual(lines));
