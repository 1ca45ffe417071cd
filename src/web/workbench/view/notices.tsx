// Messages about the last action, and about a file that did not open.
import type { JSX } from "preact";
import { type FieldName, READ_FIELDS } from "../model/fields.ts";
import { type FailedOpening, failedOpening, openSource } from "../state/opening.ts";
import { notice, project } from "../state/store.ts";
import { Field } from "./field.tsx";

export function Notices(): JSX.Element {
  const { message, isError, action } = notice.value ?? {};
  return (
    <div class="notices" role="status">
      {failedOpening.value && <OpeningFailure {...failedOpening.value} />}
      {message && (
        <div class={isError ? "notice toast is-error" : "notice"}>
          <p>{message}</p>
          {action && (
            <button type="button" onClick={action.run}>
              {action.label}
            </button>
          )}
          <DismissButton onClick={() => (notice.value = undefined)} />
        </div>
      )}
    </div>
  );
}

/** Offers the reading options that may resolve the problem. */
function OpeningFailure({ name, problem, source, fields }: FailedOpening): JSX.Element {
  const { sheets = [], settings = [] } = problem;
  const isOffered = (field: FieldName): boolean =>
    field === "sheet" ? sheets.length > 1 : field in fields || settings.includes(field);
  return (
    <div class="notice is-error">
      <p>
        <strong>{name} was not opened.</strong> {problem.message}{" "}
        {project.value && "The current table is unchanged."}
      </p>
      {source &&
        READ_FIELDS.filter(isOffered).map((field) => (
          <Field
            key={field}
            name={field}
            text={fields[field] ?? ""}
            sheetNames={sheets}
            onCommit={(text) => openSource(source, { ...fields, [field]: text })}
          />
        ))}
      {source && problem.kind === "interrupted" && (
        <button type="button" onClick={() => openSource(source, fields)}>
          Try again
        </button>
      )}
      <DismissButton onClick={() => (failedOpening.value = undefined)} />
    </div>
  );
}

function DismissButton({ onClick }: { onClick(): void }): JSX.Element {
  return (
    <button type="button" class="quiet" onClick={onClick}>
      Dismiss
    </button>
  );
}
