import { render } from 'preact';
import type { ReportData } from '../../outputs/html.ts';
import '../parts/base.css';
import '../parts/parts.css';
import '../cause/cause.css';
import './report.css';
import { Report } from './report.tsx';

const data: ReportData = JSON.parse(document.getElementById('data')?.textContent ?? '');
render(<Report {...data} />, document.body.appendChild(document.createElement('div')));
