// Fails if any files in src import each other in a circle, through types too.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

const { fileNames, options } = ts.parseJsonConfigFileContent(
  JSON.parse(readFileSync('tsconfig.json', 'utf8')),
  ts.sys,
  '.',
);

function importsOf(file) {
  return ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.map(
      ({ fileName }) => ts.resolveModuleName(fileName, file, options, ts.sys).resolvedModule?.resolvedFileName,
    )
    .filter((imported) => fileNames.includes(imported));
}

const done = new Set();

function visit(file, above) {
  if (above.includes(file)) {
    console.error(`Import circle: ${[...above.slice(above.indexOf(file)), file].join(' → ')}`);
    process.exitCode = 1;
  } else if (!done.has(file)) {
    for (const imported of importsOf(file)) visit(imported, [...above, file]);
    done.add(file);
  }
}

for (const file of fileNames) visit(file, []);
