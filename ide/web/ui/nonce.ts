/** What a library's <style> element must carry to pass the content security policy. */
export const styleNonce = document.querySelector("style")?.nonce ?? "";
