import { type JSX, render } from "preact";
import { Header } from "../header.tsx";
import { takeHandover } from "./handover.ts";
import { schema } from "./state/analysis.ts";
import { openText } from "./state/opening.ts";
import { startPersistence } from "./state/persistence.ts";
import { project } from "./state/store.ts";
import { addGlobalListeners } from "./view/global-events.ts";
import { Notices } from "./view/notices.tsx";
import { Output } from "./view/output.tsx";
import { ProjectHeader } from "./view/project-header.tsx";
import { PresetSelector, Settings } from "./view/settings.tsx";
import { Start } from "./view/start.tsx";
import { Progress } from "./view/status.tsx";

function Workbench(): JSX.Element {
  const current = project.value;
  return (
    <>
      <Header page="workbench" />
      {current ? (
        <main class="workbench" key={current.source.id}>
          <ProjectHeader source={current.source} />
          <Notices />
          <PresetSelector current={current.preset} />
          {schema.value && <Settings presetName={current.preset} />}
          <Output />
        </main>
      ) : (
        <Start />
      )}
      <Progress />
    </>
  );
}

async function startWorkbench(): Promise<void> {
  addGlobalListeners();
  await startPersistence();
  render(<Workbench />, document.body);
  const handover = takeHandover();
  if (handover) await openText(handover.text, handover.name);
}

startWorkbench();
