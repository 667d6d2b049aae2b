// Makes arguments for a phrasebook's entries from their parameters' types, so that a new entry needs no sample.
import { readFileSync } from 'node:fs';
import { parse } from '@babel/parser';

/** Holds what a template, a replacement string, Markdown or a splitter of sentences might act on. */
const HOSTILE = '`$& $1 {n} <b>*It*</b>  中a "is here". \\ ☠';
const hostileText = (place) => `${HOSTILE}${place}\``;

/** Each sample text that was copied intact becomes a mark: ‹0›, ‹1›. */
export const markSamples = (text) => text.replaceAll(HOSTILE, '‹').replace(/‹(\d+)`/g, '‹$1›');
export const hasAlteredSample = (marked) => /☠|\$&|‹\d*(?![\d›])/.test(marked);

const keyOf = ({ key }) => key.name ?? key.value;
const bare = (node) => (/^TS(As|Satisfies)Expression$/.test(node.type) ? bare(node.expression) : node);

const combinations = (choices) =>
  choices.reduce((lists, values) => lists.flatMap((list) => values.map((value) => [...list, value])), [[]]);

/** The file's types and constants, by name. */
function declarationsIn(path) {
  const { program } = parse(readFileSync(path, 'utf8'), { sourceType: 'module', plugins: ['typescript'] });
  const nodes = program.body.map((node) => node.declaration ?? node).flatMap((node) => node.declarations ?? node);
  return new Map(nodes.map((node) => [node.id?.name, node.init ? bare(node.init) : node.typeAnnotation]));
}

/** For each entry that is a function: every combination of sample arguments. Throws on a type that it cannot fill. */
export function sampleArguments(path, section) {
  const declared = declarationsIn(path);
  const propertiesOf = (name) =>
    declared
      .get(name)
      .properties.flatMap((node) => (node.type === 'SpreadElement' ? propertiesOf(node.argument.name) : node));
  let place = 0;

  function valuesOf(type) {
    switch (type?.type) {
      case 'TSStringKeyword':
        return [hostileText(place++)];
      case 'TSNumberKeyword':
        return [0, 1, 2, 1000 + place++];
      case 'TSBooleanKeyword':
        return [true, false];
      case 'TSUndefinedKeyword':
        return [undefined];
      case 'TSLiteralType':
        return [type.literal.value];
      case 'TSUnionType':
        return type.types.flatMap(valuesOf);
      case 'TSArrayType': {
        const [first, second] = [valuesOf(type.elementType), valuesOf(type.elementType)];
        return [...first.map((value) => [value]), [first.at(-1), second.at(-1)]];
      }
      case 'TSTupleType':
        return combinations(type.elementTypes.map((member) => valuesOf(member.elementType ?? member)));
      case 'TSTypeReference':
        return valuesOf(declared.get(type.typeName.name));
      case 'TSTypeOperator':
        return type.operator === 'keyof'
          ? propertiesOf(type.typeAnnotation.exprName.name).map(keyOf)
          : valuesOf(type.typeAnnotation);
      default:
        throw new Error(`${path} has a parameter with no sample values. Write its type there, or add it to valuesOf.`);
    }
  }

  /** As lists, since a rest parameter takes several arguments. */
  function choicesOf(parameter) {
    const values = valuesOf((parameter.left ?? parameter).typeAnnotation?.typeAnnotation);
    if (parameter.type === 'RestElement') return values;
    return [...values, ...(parameter.optional || parameter.left ? [undefined] : [])].map((value) => [value]);
  }

  return new Map(
    propertiesOf(section).flatMap((entry) => {
      const { params } = declared.get(entry.value.name) ?? entry.value;
      return params ? [[keyOf(entry), combinations(params.map(choicesOf)).map((lists) => lists.flat())]] : [];
    }),
  );
}
