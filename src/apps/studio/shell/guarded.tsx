// A text can say things that a form cannot show. Then only that pane fails, and the text is still there to mend.
import { Component, type ReactNode } from 'react';
import { useWorkspace } from '../files/workspace.ts';
import { setView } from './view.ts';

export class Guarded extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};
  private stop?: () => void;

  static getDerivedStateFromError({ message }: Error): { fault: string } {
    return { fault: message };
  }

  override componentDidMount(): void {
    this.stop = useWorkspace.subscribe(() => this.state.fault !== undefined && this.setState({ fault: undefined }));
  }

  override componentWillUnmount(): void {
    this.stop?.();
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <p className="fault grow" role="alert">
        This cannot be shown: {this.state.fault}.{' '}
        <button onClick={() => setView({ showsText: true })}>Open the text</button>
      </p>
    );
  }
}
