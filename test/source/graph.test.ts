import { expect, test } from 'vitest';
import { roleOf } from '../../src/domain/roles.ts';
import { walk } from '../../src/reach/walk.ts';
import { buildGraph } from '../../src/source/graph.ts';

/** The names of the units that a request runs. */
function runBy(files, method, path) {
  const graph = buildGraph(new Map(Object.entries(files)), roleOf);
  const entries = graph.serving(method, path).map((unit) => ({ unit, weight: 1 }));
  return [...walk(entries, graph, false).keys()].map(({ name }) => name);
}

const LOGIC = 'export function wanted() {}\nexport function other() {}';
const IMPORT = "import { other, wanted } from './logic.js';\n";
const PYTHON = 'def wanted():\n    pass\n\ndef other():\n    pass';

test.each([
  [
    'nested Express routers',
    {
      'app.js':
        "import notes from './notes.js';\nconst api = Router();\napi.use('/notes', notes);\napp.use('/api', api);",
      'notes.js': `${IMPORT}const router = Router();\nrouter.get('/:id', () => wanted());\nrouter.delete('/:id', () => other());\nexport default router;`,
    },
  ],
  [
    'CommonJS',
    {
      'app.js':
        "const logic = require('./logic');\napp.get('/api/notes/:id', logic.wanted);\napp.get('/api/notes', logic.other);",
    },
  ],
  [
    'a route table',
    {
      'app.js': `${IMPORT}export const routes = [\n  ['GET', '/api/notes/:id', wanted],\n  ['PUT', '/api/notes/:id', other],\n];`,
    },
  ],
  [
    'route objects',
    {
      'app.js': `${IMPORT}app.route({ method: 'GET', url: '/api/notes/:id', handler: wanted });\napp.route({ method: 'GET', url: '/api/tags', handler: other });`,
    },
  ],
  [
    'decorators',
    {
      'notes.ts': `${IMPORT}@Controller('notes')\nclass Notes {\n  @Get(':id')\n  one() { wanted(); }\n  @Post()\n  add() { other(); }\n}`,
    },
  ],
  [
    'file names',
    {
      'next.config.js': '',
      'app/api/notes/[id]/route.ts':
        "import { other, wanted } from '../../../../logic';\nexport function GET() { wanted(); }\nexport function PUT() { other(); }",
    },
  ],
  [
    'the file names of an unknown framework',
    {
      'routes/api/notes/[id].ts':
        "import { other, wanted } from '../../../logic';\nexport function GET() { wanted(); }\nexport function PUT() { other(); }",
    },
  ],
  [
    'a Flask blueprint',
    {
      'notes.py':
        'bp = Blueprint("notes", __name__, url_prefix="/api/notes")\n\n@bp.get("/<int:id>")\ndef show(id):\n    return rules.wanted()\n\n@bp.post("")\ndef add():\n    return rules.other()',
      'rules.py': PYTHON,
    },
  ],
  [
    'a method and a path',
    {
      'notes.py':
        '@route("GET", "/api/notes/:id")\ndef show(id):\n    return wanted()\n\n@route("GET", "/api/tags")\ndef tags():\n    return other()',
      'rules.py': PYTHON,
    },
  ],
  [
    'Go',
    {
      'main.go':
        'func main() {\n\tmux.HandleFunc("GET /api/notes/{id}", wanted)\n\tmux.HandleFunc("GET /api/tags", other)\n}\n\nfunc wanted() {\n}\n\nfunc other() {\n}',
    },
  ],
])('a request reaches its own handler through %s', (_, files) => {
  const names = runBy({ 'logic.js': LOGIC, ...files }, 'GET', '/api/notes/7');
  expect(names).toContain('wanted');
  expect(names).not.toContain('other');
});

test.each([
  [
    'nested React routes and a barrel',
    {
      'App.tsx':
        'import { Notes, Tags } from \'./parts\';\nexport const App = () => (\n  <Route path="admin">\n    <Route path="notes" element={<Notes />} />\n    <Route path="tags" element={<Tags />} />\n  </Route>\n);',
      'parts/index.ts': "export * from './both';",
      'parts/both.tsx':
        "import { other, wanted } from '../logic';\nexport const Notes = () => <p>{wanted()}</p>;\nexport const Tags = () => <p>{other()}</p>;",
    },
  ],
  [
    'a lazy Vue component and an alias',
    {
      'src/router.js':
        "export const routes = [{ path: '/admin/notes', component: () => import('@/views/Notes.vue') }];",
      'src/views/Notes.vue':
        "<script setup>\nimport { wanted } from '../../logic.js';\n</script>\n<template>\n  <p>{{ wanted() }}</p>\n</template>",
    },
  ],
])('a page reaches its own components through %s', (_, files) => {
  const names = runBy({ 'logic.js': LOGIC, ...files }, 'GET', '/admin/notes');
  expect(names).toContain('wanted');
  expect(names).not.toContain('other');
});
