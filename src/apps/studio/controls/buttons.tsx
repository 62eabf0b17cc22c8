import { ChevronDown, ChevronRight, type LucideIcon } from 'lucide-react';
import {
  useEffect,
  useId,
  useRef,
  useState,
  type ButtonHTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
} from 'react';

type IconButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & { icon: LucideIcon; label: string; keys?: string };

export const IconButton = ({ icon: Icon, label, keys, ...rest }: IconButtonProps): ReactNode => (
  <button type="button" className="icon" aria-label={label} title={keys ? `${label} (${keys})` : label} {...rest}>
    <Icon />
  </button>
);

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: [value: NoInfer<T>, content: ReactNode, icon?: LucideIcon][];
  onChange(value: NoInfer<T>): void;
}

export function Choice<T>({ label, value, options, onChange }: ChoiceProps<T>): ReactNode {
  return (
    <div className="choice" role="group" aria-label={label}>
      {options.map(([option, content, Icon]) => (
        <button key={String(option)} aria-pressed={option === value} onClick={() => onChange(option)}>
          {Icon && <Icon />}
          {content}
        </button>
      ))}
    </div>
  );
}

function stepThrough(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled, input')];
  if (!step || items.length === 0) return;
  event.preventDefault();
  items.at((items.indexOf(document.activeElement as HTMLElement) + step) % items.length)!.focus();
}

interface MenuProps {
  title: ReactNode;
  icon?: LucideIcon;
  label?: string;
  children: () => ReactNode;
}

/** A button that drops down a panel, whose content is made when it opens. An `item` in it closes it. */
export function Menu({ title, icon: Icon, label, children }: MenuProps): ReactNode {
  const id = useId();
  const [corner, setCorner] = useState<object>();
  const button = useRef<HTMLButtonElement>(null);
  function place(): object {
    const { left, right, bottom } = button.current!.getBoundingClientRect();
    const side = left > innerWidth / 2 ? { right: innerWidth - right } : { left };
    return { ...side, top: bottom + 6, maxHeight: innerHeight - bottom - 20 };
  }
  return (
    <div className="menu" onKeyDown={stepThrough}>
      <button ref={button} popoverTarget={id} aria-label={label}>
        {Icon && <Icon />}
        {title}
        <ChevronDown className="faint" />
      </button>
      <div
        id={id}
        popover="auto"
        style={corner}
        onBeforeToggle={({ newState }) => setCorner(newState === 'open' ? place() : undefined)}
        onClick={({ target, currentTarget }) => (target as Element).closest('.item') && currentTarget.hidePopover()}
      >
        {corner && children()}
      </div>
    </div>
  );
}

interface MenuItemProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon?: LucideIcon;
  note?: ReactNode;
}

export const MenuItem = ({ icon: Icon, note, children, ...rest }: MenuItemProps): ReactNode => (
  <button className="item" {...rest}>
    {Icon && <Icon />}
    <span>{children}</span>
    {note && <small>{note}</small>}
  </button>
);

interface BranchProps {
  title: ReactNode;
  /** Stands in the same line, outside the button. */
  aside?: ReactNode;
  startsOpen?: boolean;
  className?: string;
  children: ReactNode;
}

/** A node of a tree, which folds. */
export function Branch({ title, aside, startsOpen = false, className = '', children }: BranchProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div className={`branch ${className}`}>
      <div className="line">
        <button className="twig" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight />
          {title}
        </button>
        {aside}
      </div>
      {isOpen && <div className="leaves">{children}</div>}
    </div>
  );
}

interface DialogProps {
  title: string;
  /** Of the button that submits it. */
  action?: string;
  isReady?: boolean;
  onSubmit?(values: FormData): void;
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, action, isReady = true, onSubmit, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form method="dialog" onSubmit={({ currentTarget }) => onSubmit?.(new FormData(currentTarget))}>
        <h2>{title}</h2>
        {children}
        <footer>
          <button type="button" onClick={() => dialog.current!.close()}>
            {action ? 'Cancel' : 'Close'}
          </button>
          {action && (
            <button className="primary" disabled={!isReady}>
              {action}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
