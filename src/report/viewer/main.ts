// The report page's script. scripts/build-viewer.js bundles it.
import { startViewer } from './viewer.ts';

void startViewer(JSON.parse(document.getElementById('data')!.textContent));
