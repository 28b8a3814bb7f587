import { render } from 'preact';
import { App } from './app.js';
import { followEdits, takeToken } from './client.js';
import { startRouter } from './router.js';
import { startTheme } from './theme.js';
import './styles/app.css';

takeToken();
addEventListener('hashchange', takeToken);
startTheme();
startRouter();
render(<App />, document.body);
followEdits();
