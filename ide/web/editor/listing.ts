import { preference } from "../ui/preference";

/** While it is on, the editor shows what each line became, and steps go by machine instruction. */
export const showsMachineCode = preference("showsMachineCode", false);
