import { notify } from "../ui/notices";

const REMINDER_MS = 1000;

/** Shows `text` for as long as the task takes, unless it is quick. */
export async function whileBusy<T>(text: string, task: Promise<T>): Promise<T> {
  let dismiss = () => {};
  const reminder = setInterval(() => (dismiss = notify(text)), REMINDER_MS);
  try {
    return await task;
  } finally {
    clearInterval(reminder);
    dismiss();
  }
}
