import { Component, type ReactNode } from "react";
import { messageOf } from "../../base/input-error.ts";
import { Button } from "./Button.tsx";
import { Text } from "./Text.tsx";

interface Fault {
  message: string | undefined;
}

/** Keeps a fault in one pane from blanking the page. */
export class PaneBoundary extends Component<{ children: ReactNode }, Fault> {
  override state: Fault = { message: undefined };

  static getDerivedStateFromError(error: unknown): Fault {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <div className="placeholder" role="alert">
        <p>
          This pane could not be shown. That is a fault in CaseVerify, and not in the evidence:{" "}
          <Text>{this.state.message}</Text>
        </p>
        <Button onClick={() => this.setState({ message: undefined })}>Try again</Button>
      </div>
    );
  }
}
