import type { JSX } from "preact";
import icon from "./icon.svg";

interface HeaderProps {
  readonly page: "lesson" | "workbench";
  /** False where the other page does not exist. */
  readonly hasLinks?: boolean;
}

/** Following the link to the current page would reload it. */
function scrollToTop(event: MouseEvent): void {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  scrollTo(0, 0);
}

/** The bar above both pages. Its links are relative, so they work under any sub-path. */
export function Header({ page, hasLinks = true }: HeaderProps): JSX.Element {
  const root = page === "lesson" ? "./" : "../";
  const currentPage = { "aria-current": "page", onClick: scrollToTop } as const;
  return (
    <header class="site-header">
      <span class="wordmark">
        <img src={icon} alt="" width={24} height={24} />
        orthofit
      </span>
      {hasLinks && (
        <nav aria-label="Pages">
          <a href={root} {...(page === "lesson" && currentPage)}>
            Lesson
          </a>
          <a href={`${root}workbench/`} {...(page === "workbench" && currentPage)}>
            Workbench
          </a>
        </nav>
      )}
    </header>
  );
}
