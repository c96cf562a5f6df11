/** Node's errors as the numbers of WASI, which are also the program's errno. */

/** In WASI's order, from 1. */
const codes = `2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY CANCELED CHILD CONNABORTED
  CONNREFUSED CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG HOSTUNREACH IDRM ILSEQ INPROGRESS INTR INVAL IO
  ISCONN ISDIR LOOP MFILE MLINK MSGSIZE MULTIHOP NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS NODEV NOENT
  NOEXEC NOLCK NOLINK NOMEM NOMSG NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP NOTTY
  NXIO OVERFLOW OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE ROFS SPIPE SRCH STALE TIMEDOUT TXTBSY XDEV`
  .split(/\s+/)
  .map((name) => `E${name}`);

export class SystemError extends Error {
  readonly syscall = "phobos";

  constructor(readonly code: string) {
    super(code);
  }
}

/** The code of a system call's failure. Any other error is a fault of ours, and is thrown on. */
export function codeOf(error: unknown): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) throw error;
  return code;
}

/** Makes a function return 0, or the errno of the failure that it throws. */
export function withErrno<Values extends unknown[]>(call: (...values: Values) => void) {
  return (...values: Values): number => {
    try {
      call(...values);
      return 0;
    } catch (error) {
      const code = codeOf(error);
      return 1 + codes.indexOf(codes.includes(code) ? code : "EIO");
    }
  };
}
